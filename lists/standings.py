"""Standings by class. Only victories rank, and knights who are level share a place."""

from dataclasses import dataclass

from knights.cards import Card
from knights.models import Entry
from knights.rules.classes import JoustingClass
from lists.field import Field


@dataclass(frozen=True, slots=True)
class Record:
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    knight: Card
    record: Record


def record(field: Field, knight: Card) -> Record:
    ridden = [joust for joust in field.jousts(knight) if joust.outcome]
    wins = sum(joust.winner == knight.id for joust in ridden)
    penalties = sum(offence.cancels_a_victory for offence in field.offences_of(knight))
    return Record(max(0, wins - penalties), len(ridden) - wins + penalties)


def standings(field: Field) -> dict[JoustingClass, list[Standing]]:
    """The classes that have entrants, the highest first."""
    return {c: table for c in reversed(JoustingClass) if (table := class_standings(field, c))}


def class_standings(field: Field, jousting_class: str) -> list[Standing]:
    records = [
        (knight, record(field, knight))
        for knight in field.knights.values()
        if knight.jousting_class == jousting_class and knight.has_a_place
    ]
    records.sort(key=lambda row: (_rank(*row), row[1].losses))
    ranks = [_rank(*row) for row in records]
    return [Standing(ranks.index(rank) + 1, *row) for rank, row in zip(ranks, records, strict=True)]


def _rank(knight: Card, record: Record) -> tuple[bool, int]:
    return knight.status == Entry.Status.DISQUALIFIED, -record.wins
