"""The kinds of magical healing, and their dice."""

from tourney.engine.dice import Dice
from tourney.engine.schema import LenientEnum


class Cure(LenientEnum):
    LIGHT = "cure light wounds"
    SERIOUS = "cure serious wounds"
    CRITICAL = "cure critical wounds"
    PALADIN = "a paladin's hands"

    @property
    def label(self) -> str:
        return f"{super().label} ({CURES.get(self, '2 hp a level')})"


CURES = {Cure.LIGHT: Dice(1, 8), Cure.SERIOUS: Dice(2, 8, 1), Cure.CRITICAL: Dice(3, 8, 3)}
