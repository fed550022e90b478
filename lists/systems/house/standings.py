"""The state of a contest between rounds: who is out, whether it is over, and the placings."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate
from math import ceil

from lists.systems.house.schema import Rule
from lists.systems.house.terms import MAX_ROUNDS, Tie


class Exit(StrEnum):
    FELL = "fell"
    OUT = "out"
    FOULED = "fouled"
    CUT = "cut"
    """He finished the round, but with too few points to go on."""


class Ending(StrEnum):
    LAST_LEFT = "last left"
    ALL_OUT = "all out"
    POINTS = "points"
    LIMIT = "limit"
    """Nothing had decided it after the most rounds that any rule may take."""


@dataclass(frozen=True, slots=True)
class Standing:
    points: int = 0
    damage: int = 0
    fouls: int = 0
    out_in: int | None = None
    """This is the number of the round in which he went out."""
    why_out: Exit | None = None

    @property
    def rank(self) -> tuple[int, bool, int]:
        return (self.out_in or MAX_ROUNDS + 1, self.why_out is Exit.CUT, self.points)


@dataclass(frozen=True, slots=True)
class State:
    standings: tuple[Standing, ...]
    number: int = 1
    """This is the round to be played next."""
    is_tiebreak: bool = False
    ending: Ending | None = None

    @property
    def playing(self) -> list[int]:
        return [slot for slot, standing in enumerate(self.standings) if not standing.why_out]

    @property
    def places(self) -> list[int]:
        """Place each slot by how long he lasted, and then by points. Equals share a place."""
        ranks = [standing.rank for standing in self.standings]
        return [1 + sum(other > rank for other in ranks) for rank in ranks]

    @property
    def winners(self) -> list[int]:
        """Return the slots that share first place. There are none until the end, or if all fell."""
        if self.ending in (None, Ending.ALL_OUT):
            return []
        return [slot for slot, place in enumerate(self.places) if place == 1]


def close_round(rule: Rule, before: State, standings: list[Standing]) -> State:
    """Return the state after a round, given the standings that its last roll left."""
    number, end = before.number, rule.end
    left = [slot for slot in before.playing if not standings[slot].why_out]
    is_tiebreak, ending = False, None
    if not left and end.all_out is Tie.PLAY_ON:
        left, is_tiebreak = before.playing, True
        for slot in left:
            standings[slot] = replace(standings[slot], out_in=None, why_out=None)
    if not left:
        ending = Ending.ALL_OUT
    elif len(left) == 1 and len(standings) > 1:
        ending = Ending.LAST_LEFT
    else:
        scores = sorted((standings[slot].points for slot in left), reverse=True)
        needed = 0
        if (end.rounds and number >= end.rounds) or (end.points and scores[0] >= end.points):
            if scores.count(scores[0]) == 1 or end.tie is Tie.STANDS:
                ending = Ending.POINTS
            else:
                is_tiebreak, needed = True, scores[0]
        elif len(left) > 2:
            needed = scores[max(2, ceil(len(left) * _kept_after(rule, number) / 100)) - 1]
        for slot in left:
            if standings[slot].points < needed:
                standings[slot] = replace(standings[slot], out_in=number, why_out=Exit.CUT)
    if not ending and number >= MAX_ROUNDS:
        ending = Ending.LIMIT
    return State(tuple(standings), number + 1, is_tiebreak and not ending, ending)


def _kept_after(rule: Rule, number: int) -> int:
    lasts = accumulate(leg.rounds for leg in rule.legs)
    return {last: leg.keep for last, leg in zip(lasts, rule.legs, strict=True)}.get(number, 100)
