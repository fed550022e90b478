"""Gathers what only the exported results need: places, seeds, scores and rulings on pairings."""

from functools import cached_property
from typing import NamedTuple

from lists.formats.bracket import How
from lists.selectors.match.tallies import final_tallies
from lists.selectors.matches import MatchSummary
from lists.selectors.standings import byes_won, standings
from lists.selectors.state import TournamentState
from tourney.engine.settings import Format


class KnightRecord(NamedTuple):
    place: int
    seed: int | None
    byes: int


class MatchRecord(NamedTuple):
    stage: str | None
    round: int | None
    round_name: str | None
    score: list[int]


class RulingRecord(NamedTuple):
    stage: str
    round: int
    knights: list[str]
    winner: str | None
    how: str


class PublicRecords:
    def __init__(self, state: TournamentState) -> None:
        self._state = state

    @cached_property
    def _places(self) -> dict[int, int]:
        return {row.knight.id: row.place for t in standings(self._state).values() for row in t}

    def of_knight(self, knight: int) -> KnightRecord:
        state = self._state
        seeds = (stage.bracket.seed_of.get(knight) for stage in state.stages)
        byes = byes_won(state, state.knights[knight])
        return KnightRecord(self._places[knight], next(filter(None, seeds), None), byes)

    @cached_property
    def matches(self) -> dict[int, MatchRecord]:
        tallies = final_tallies(self._state)
        return {m.id: self._match(m, [t.score for t in tallies[m.id]]) for m in self._state.ridden}

    def _match(self, match: MatchSummary, score: list[int]) -> MatchRecord:
        if stage := self._state.stage_of(match):
            round_ = pairing.round if (pairing := self._state.pairing_of(match)) else None
            number, name = (round_.number, round_.name) if round_ else (None, None)
            return MatchRecord(stage.plan.format, number, name, score)
        is_for_a_title = match.stage.is_scored or match.stage.is_decider
        return MatchRecord(Format.CHALLENGES if is_for_a_title else None, None, None, score)

    @property
    def rulings(self) -> list[RulingRecord]:
        knights = self._state.knights
        return [
            RulingRecord(
                stage.plan.format,
                pairing.round.number,
                [knights[knight].name for knight in pairing.riders],
                knights[pairing.winner].name if pairing.winner else None,
                pairing.how,
            )
            for stage in self._state.stages
            for pairing in stage.bracket.pairings
            if pairing.how and pairing.how not in (How.RIDDEN, How.BYE)
        ]
