"""The optional part of a rule system that changes a knight's sheet and gold outside a pass."""

from collections import Counter
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Self, TypeVar

from knights.rules.sheet import Changes, Sheet
from lists.systems.beats import Tally
from tourney.engine.schema import Schema

SheetT = TypeVar("SheetT", bound=Sheet)
OptionsT = TypeVar("OptionsT", bound=Schema)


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


class Economy(Generic[SheetT, OptionsT]):
    """Fees, rewards, purchases and wagers. In this base class a match costs and earns nothing."""

    has_wagers: ClassVar[bool] = False

    def fee(self, options: OptionsT) -> int:
        """Return the gold that each knight pays the host when a match is called."""
        return 0

    def upkeep(self, sheet: SheetT) -> int:
        """Return a knight's other costs for a match. That gold leaves the game."""
        return 0

    def missing_requirement(self, sheet: SheetT, options: OptionsT) -> str:
        """Name what the knight needs before entering a match, or return an empty string."""
        return ""

    def stakes(self, sheet: SheetT, foe: SheetT, options: OptionsT) -> str:
        """Describe what a challenge risks. A player sees this, so reveal no secret of the foe."""
        return ""

    def refusal(self, sheet: SheetT, challenger: SheetT) -> Gain:
        """Return the penalty for declining a challenge that the knight is fit to accept."""
        return Gain()

    def rewards(self, sheet: SheetT, tally: Tally, foe: SheetT, *, won: bool | None) -> Gain:
        """Return sheet and gold changes, however the match ended. `won` is None if cancelled."""
        return Gain()

    def available_purchases(self, sheet: SheetT, options: OptionsT) -> list[Purchase]:
        """Return everything that the knight could buy between matches, affordable or not."""
        return []

    def max_wager(self, sheet: SheetT, foe: SheetT, options: OptionsT) -> int:
        """Return the most that a knight may bet on himself. A win pays back twice the stake."""
        return 0
