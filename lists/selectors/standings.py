"""Rank each class by victories. Tied knights share a place until deciders separate them."""

from dataclasses import dataclass

from knights.models import Entry
from knights.rules.classes import JoustingClass
from knights.selectors.knights import KnightState
from lists.formats.deciders import Decider, resolve_tie
from lists.selectors.state import Kind, TournamentState
from tourney.engine.names import counted


@dataclass(frozen=True, slots=True)
class Record:
    wins: int
    losses: int
    cancelled: int
    """Fouls have cancelled this many victories. Each is counted among the losses."""


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    knight: KnightState
    record: Record
    won_ride_off: bool = False

    @property
    def remark(self) -> str:
        return remark(self.won_ride_off, self.record.cancelled)


def remark(won_ride_off: bool, cancelled: int) -> str:
    """Say what a knight's wins and losses do not show about his place."""
    notes = ["won the ride-off"] * won_ride_off
    if cancelled:
        fouls = "a foul" if cancelled == 1 else "fouls"
        notes.append(f"{counted(cancelled, 'victory', 'victories')} cancelled by {fouls}")
    return "; ".join(notes)


def record(state: TournamentState, knight: KnightState) -> Record:
    ridden = [joust for joust in state.jousts(knight) if joust.outcome]
    wins = sum(joust.winner == knight.id for joust in ridden)
    penalties = sum(foul.cancels_a_victory for foul in state.fouls_of(knight))
    cancelled = min(wins, penalties)
    return Record(wins - cancelled, len(ridden) - wins + penalties, cancelled)


def standings(state: TournamentState) -> dict[JoustingClass, list[Standing]]:
    """Return the standings of each class that has entrants, the highest class first."""
    return {c: table for c in reversed(JoustingClass) if (table := class_standings(state, c))}


def class_standings(state: TournamentState, jousting_class: str) -> list[Standing]:
    records = [
        (knight, record(state, knight))
        for knight in state.knights.values()
        if knight.jousting_class == jousting_class and knight.is_in_standings
    ]
    tie_breaks = deciders(state)
    tied = [knight.id for knight in leaders_among(records, tie_breaks)] if tie_breaks else []
    level = resolve_tie(tied, tie_breaks).level
    victor = level[0] if len(level) == 1 < len(tied) else None

    def rank(knight: KnightState, record: Record) -> tuple[bool, int, bool]:
        return knight.status == Entry.Status.DISQUALIFIED, -record.wins, knight.id != victor

    records.sort(key=lambda row: (rank(*row), row[1].losses))
    ranks = [rank(*row) for row in records]
    return [
        Standing(ranks.index(its_rank) + 1, knight, score, knight.id == victor)
        for its_rank, (knight, score) in zip(ranks, records, strict=True)
    ]


def ride_off_winners(state: TournamentState) -> set[int]:
    tables = standings(state).values() if deciders(state) else ()
    return {row.knight.id for table in tables for row in table if row.won_ride_off}


def deciders(state: TournamentState) -> list[Decider]:
    return [
        Decider(m.cycle, frozenset(m.knights), m.outcome is not None, m.winner)
        for m in state.matches
        if m.kind == Kind.DECIDER
    ]


def leaders_among(
    records: list[tuple[KnightState, Record]], tie_breaks: list[Decider]
) -> list[KnightState]:
    """Find those with the most victories in one class, leaving out the disqualified."""
    rows = [row for row in records if row[0].status != Entry.Status.DISQUALIFIED]
    most = max((score.wins for _, score in rows), default=0)
    leaders = sorted((knight for knight, score in rows if score.wins == most), key=lambda k: k.id)
    if len(leaders) > 1 and len(resolve_tie([k.id for k in leaders], tie_breaks).level) == 1:
        return leaders
    # A knight who has withdrawn keeps what he has won, but concedes a tie that still stands.
    return [knight for knight in leaders if knight.is_entered] or (leaders if most else [])
