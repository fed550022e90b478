"""Summarises a finished match in a few lines, for the illustrated chronicle."""

from collections.abc import Sequence

from lists.systems.base import AnySystem
from lists.systems.beats import Beat

PASSES_RETOLD = 6


def recap_match(
    system: AnySystem, passes: Sequence[Sequence[Beat]], names: Sequence[str]
) -> list[tuple[int, str]]:
    """Return the number and text of the last few passes, and of every turn that did damage.

    A pass ends with a summary beat, which is used alone. A turn has none, so all its beats are.
    """
    retold, wounds = [], 0
    for number, beats in enumerate(passes, 1):
        before, wounds = wounds, sum(tally.wounds for tally in beats[-1].tallies)
        if number > len(passes) - PASSES_RETOLD or (system.is_turn_based and wounds > before):
            shown = beats if system.is_turn_based else beats[-1:]
            retold.append((number, " ".join(system.describe(beat, names) for beat in shown)))
    return retold
