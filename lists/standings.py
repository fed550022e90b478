"""Standings by class. Only victories rank, and knights who are level share a place."""

from dataclasses import dataclass

from knights.cards import Card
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
    return Record(wins, len(ridden) - wins)


def standings(field: Field) -> dict[JoustingClass, list[Standing]]:
    """The classes that have entrants, the highest first."""
    tables = {}
    for jousting_class in reversed(JoustingClass):
        records = [
            (knight, record(field, knight))
            for knight in field.knights.values()
            if knight.entry and knight.jousting_class is jousting_class
        ]
        records.sort(key=lambda row: (-row[1].wins, row[1].losses))
        wins = [record.wins for _, record in records]
        if records:
            tables[jousting_class] = [
                Standing(wins.index(record.wins) + 1, knight, record) for knight, record in records
            ]
    return tables
