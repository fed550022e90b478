"""The four jousting classes of Dragon 118, and the fee to enter them."""

from tourney.engine.schema import LenientEnum


class JoustingClass(LenientEnum):
    ESQUIRE = "Esquire"
    BACHELOR = "Knight Bachelor"
    CAVALIER = "Cavalier"
    COMMANDER = "Cavalier Commander"

    @classmethod
    def for_level(cls, level: int) -> "JoustingClass":
        return list(cls)[min(3, max(0, level - 1) // 4)]

    @property
    def order(self) -> int:
        return list(JoustingClass).index(self)

    @property
    def levels(self) -> range:
        """Return the usual levels. Level 0 is also an Esquire, and Commander has no upper limit."""
        return range(4 * self.order + 1, 4 * self.order + 5)


def entry_fee(level: int, rate: int) -> int:
    return level * rate
