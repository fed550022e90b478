"""Rank each class by victories. Tied knights share a place until deciders separate them."""

from dataclasses import dataclass

from knights.models import Entry
from knights.rules.classes import JoustingClass
from knights.selectors.knights import KnightState
from lists.formats.challenges import Challenges, Entrant, Record
from lists.formats.deciders import Decider
from lists.selectors.state import TournamentState
from tourney.engine.names import counted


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
    return {c: table for c in reversed(JoustingClass) if (table := class_standings(state, c))}


def class_standings(state: TournamentState, jousting_class: str) -> list[Standing]:
    entrants = [
        as_entrant(knight, record(state, knight))
        for knight in state.knights.values()
        if knight.jousting_class == jousting_class and knight.is_in_standings
    ]
    return [
        Standing(place, state.knights[entrant.id], entrant.record, won_ride_off)
        for place, entrant, won_ride_off in current_format(state).placings(entrants)
    ]


def ride_off_winners(state: TournamentState) -> set[int]:
    tables = standings(state).values() if current_format(state).deciders else ()
    return {row.knight.id for table in tables for row in table if row.won_ride_off}


def as_entrant(knight: KnightState, score: Record) -> Entrant:
    return Entrant(knight.id, score, knight.is_entered, knight.status == Entry.Status.DISQUALIFIED)


def current_format(state: TournamentState) -> Challenges:
    deciders = [
        Decider(m.cycle, frozenset(m.knights), m.outcome is not None, m.winner)
        for m in state.matches
        if m.stage.is_decider
    ]
    return Challenges(state.scope.today.number, state.settings.lists, deciders)
