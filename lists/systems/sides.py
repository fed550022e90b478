"""Red and blue, the names that the rule systems give to the two slots of a match."""

from enum import IntEnum


class Side(IntEnum):
    RED = 0
    BLUE = 1

    @property
    def foe(self) -> "Side":
        return Side.RED if self else Side.BLUE

    @property
    def colour(self) -> str:
        return self.name.lower()
