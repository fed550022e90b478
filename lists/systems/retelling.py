"""A finished match in a few lines, for the illustrated chronicle."""

from collections.abc import Sequence

from lists.systems.base import AnySystem
from lists.systems.beats import Beat

PASSES_RETOLD = 6


def retell(
    system: AnySystem, passes: Sequence[Sequence[Beat]], names: Sequence[str]
) -> list[tuple[int, str]]:
    """Give the number and words of the last few passes, and of every turn that drew blood.

    A pass ends with the herald's summing up. A turn has none, so it is told in full.
    """
    retold, wounds = [], 0
    for number, beats in enumerate(passes, 1):
        before, wounds = wounds, sum(tally.wounds for tally in beats[-1].tallies)
        if number > len(passes) - PASSES_RETOLD or (system.is_by_turns and wounds > before):
            told = beats if system.is_by_turns else beats[-1:]
            retold.append((number, " ".join(beat.told(names) for beat in told)))
    return retold
