"""Changes that a rule system can make to a knight's sheet and gold outside a pass."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from knights.rules.sheet import Changes


@dataclass(frozen=True, slots=True)
class Gain:
    """A gain or loss. Every part is a sum, so a correction can apply just the difference."""

    changes: Changes = field(default_factory=dict)
    gold: dict[str, int] = field(default_factory=dict)
    """The host pays these amounts. Each key is the reason shown on the knight's statement."""
    words: str = ""
    """This text follows the knight's name, as in `loses 1 Honor`."""

    def __bool__(self) -> bool:
        return bool(self.changes or self.gold)

    def __sub__(self, other: Self) -> Self:
        return type(self)(_subtract(self.changes, other.changes), _subtract(self.gold, other.gold))


def _subtract(sums: dict[str, int], others: dict[str, int]) -> dict[str, int]:
    left = Counter(sums)
    left.subtract(others)
    return {name: amount for name, amount in left.items() if amount}


@dataclass(frozen=True, slots=True)
class Purchase:
    """Something that a knight can buy between matches, such as a repair, a weapon or training."""

    key: str
    heading: str
    label: str
    hint: str
    words: str
    """This text follows the knight's name, as in `buys an axe for 10 gp`."""
    changes: Changes
    price: int = 0
    npc_priority: float = 0
    """A non-player knight buys the highest priority first, and never buys at priority 0."""
