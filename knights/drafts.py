"""A knight on paper, before or apart from any tournament."""

from dataclasses import dataclass, field
from typing import Any, Self

from knights.heraldry import Arms
from knights.rules.particulars import Particulars
from knights.rules.sheet import Sheet
from knights.selectors.knights import KnightState


@dataclass(frozen=True)
class KnightDraft:
    """The heralds find him arms and a purse if he brings none."""

    name: str
    sheet: Sheet
    is_player: bool = False
    arms: Arms | None = None
    purse: int | None = None
    particulars: Particulars = field(default_factory=Particulars)
    other_sheets: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, card: KnightState) -> Self:
        return cls(
            card.true_name,
            card.sheet,
            card.is_player,
            card.true_arms,
            card.purse,
            card.particulars,
            card.other_sheets,
        )

    @property
    def gold(self) -> int:
        return self.sheet.usual_purse if self.purse is None else self.purse
