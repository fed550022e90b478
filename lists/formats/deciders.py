"""Riding off a tie: each meets each, again and again among those who are still level."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

CYCLES_BEFORE_THE_JUDGES = 2


@dataclass(frozen=True, slots=True)
class Decider:
    cycle: int
    knights: frozenset[int]
    is_over: bool
    winner: int | None


@dataclass(frozen=True, slots=True)
class RideOff:
    level: list[int]
    """One knight, if the tie is broken."""
    cycle: int
    unbooked: list[tuple[int, int]]
    """The pairs of this cycle who have no match yet."""


def ride_off(tied: list[int], deciders: list[Decider]) -> RideOff:
    """Worked out afresh each time, so that it survives a correction or a disqualification."""
    found = {(decider.cycle, decider.knights): decider for decider in deciders}
    level, cycle = tied, 1
    while len(level) > 1:
        matches = {pair: found.get((cycle, frozenset(pair))) for pair in combinations(level, 2)}
        if not all(match and match.is_over for match in matches.values()):
            return RideOff(level, cycle, [pair for pair, match in matches.items() if not match])
        wins = Counter(match.winner for match in matches.values() if match)
        most = max(wins[knight] for knight in level)
        level, cycle = [knight for knight in level if wins[knight] == most], cycle + 1
    return RideOff(level, cycle, [])
