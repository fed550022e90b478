"""The four jousting classes of Dragon 118, the open class, and the fee to enter them."""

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


class OpenClass(LenientEnum):
    """The one class of a tournament in which knights of every level ride together."""

    OPEN = "Open"

    @property
    def order(self) -> int:
        return len(JoustingClass)

    @property
    def levels(self) -> range:
        return range(1, JoustingClass.COMMANDER.levels.stop)


OPEN = OpenClass.OPEN
Division = JoustingClass | OpenClass
DIVISIONS: list[Division] = [*JoustingClass, OPEN]


def parse_division(name: str) -> Division:
    return OPEN if name == OPEN else JoustingClass(name)


def division_for(level: int, *, one_class: bool) -> Division:
    return OPEN if one_class else JoustingClass.for_level(level)


def entry_fee(level: int, rate: int) -> int:
    return level * rate
