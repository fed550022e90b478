"""The aims and positions as they are offered, and how a knight whom nobody plays mixes them."""

from collections import Counter
from functools import cache

from lists.systems.chainmail.matrix import RESULTS, STANCES, Aim, Position, points
from tourney.engine.choices import Choice, Option

Stance = tuple[Aim, Position]

PRACTICE_PASSES = 2_000
WHIM = 2
"""Added to every stance's weight, so that now and then he does something rash."""


@cache
def stances(*, is_forced: bool, foe_is_forced: bool) -> Choice:
    mine, theirs = _lawful(is_forced), _lawful(foe_is_forced)
    habits = _habits(mine, theirs)
    return Choice(
        tuple(
            Option(f"{aim}, {seat}", f"{aim.label}, {seat}", weight=habits[aim, seat] + WHIM)
            for aim, seat in mine
        ),
        is_secret=True,
        parts=("aim", "position"),
    )


def edge(mine: Stance, theirs: Stance) -> int:
    """The points that he gains on his foe."""
    dealt, taken = points(RESULTS[mine[0], theirs[1]]), points(RESULTS[theirs[0], mine[1]])
    return dealt[0] - dealt[1] - taken[0] + taken[1]


def _lawful(is_forced: bool) -> list[Stance]:
    return [stance for stance in STANCES if stance[1] is Position.STEADY_SEAT or not is_forced]


def _habits(mine: list[Stance], theirs: list[Stance]) -> Counter[Stance]:
    """By fictitious play: each answers the other's habits until neither can be exploited."""
    edges = [[edge(one, other) for other in theirs] for one in mine]
    gains, losses = [0] * len(mine), [0] * len(theirs)
    habits: Counter[Stance] = Counter()
    for _ in range(PRACTICE_PASSES):
        best, reply = gains.index(max(gains)), losses.index(min(losses))
        habits[mine[best]] += 1
        gains = [gain + row[reply] for gain, row in zip(gains, edges, strict=True)]
        losses = [loss + gain for loss, gain in zip(losses, edges[best], strict=True)]
    return habits
