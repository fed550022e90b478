"""What a system may do to a knight's sheet and purse outside a pass. Most do nothing."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from knights.rules.sheet import Changes


@dataclass(frozen=True, slots=True)
class Gain:
    """Or loss. It is all sums, so a correction can apply just the difference between two."""

    changes: Changes = field(default_factory=dict)
    gold: dict[str, int] = field(default_factory=dict)
    """From the host, by the reason that his statement gives."""
    words: str = ""
    """To follow his name: `loses 1 Honor`."""

    def __bool__(self) -> bool:
        return bool(self.changes or self.gold)

    def __sub__(self, other: Self) -> Self:
        return type(self)(_less(self.changes, other.changes), _less(self.gold, other.gold))


def _less(sums: dict[str, int], others: dict[str, int]) -> dict[str, int]:
    left = Counter(sums)
    left.subtract(others)
    return {name: amount for name, amount in left.items() if amount}


@dataclass(frozen=True, slots=True)
class Dealing:
    """Something that a knight can have done between matches: a repair, a purchase, a lesson."""

    key: str
    heading: str
    label: str
    hint: str
    words: str
    """To follow his name: `buys an axe for 10 gp`."""
    changes: Changes
    price: int = 0
    wish: float = 0
    """A knight whom nobody plays does what he wishes most, and nothing that he wishes at 0."""
