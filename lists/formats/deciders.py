"""Break a tie by round robins (cycles), repeated among the knights who are still level."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

MAX_AUTOMATIC_CYCLES = 2


@dataclass(frozen=True, slots=True)
class Decider:
    cycle: int
    knights: frozenset[int]
    is_over: bool
    winner: int | None


@dataclass(frozen=True, slots=True)
class TieBreak:
    level: list[int]
    cycle: int
    unbooked: list[tuple[int, int]]


def resolve_tie(tied: list[int], deciders: Sequence[Decider]) -> TieBreak:
    """Recompute a tie-break from its matches, to survive corrections and disqualifications."""
    found = {(decider.cycle, decider.knights): decider for decider in deciders}
    level, cycle = tied, 1
    while len(level) > 1:
        matches = {pair: found.get((cycle, frozenset(pair))) for pair in combinations(level, 2)}
        if not all(match and match.is_over for match in matches.values()):
            return TieBreak(level, cycle, [pair for pair, match in matches.items() if not match])
        wins = Counter(match.winner for match in matches.values() if match)
        most = max(wins[knight] for knight in level)
        level, cycle = [knight for knight in level if wins[knight] == most], cycle + 1
    return TieBreak(level, cycle, [])
