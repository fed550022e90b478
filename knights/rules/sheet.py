"""What every rule system's character sheet must tell the tournament."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Annotated, ClassVar, Self, TypeAlias

from pydantic import Field, field_validator

from tourney.engine.schema import Schema, Whole
from tourney.engine.settings import LanceHead

if TYPE_CHECKING:
    from knights.rules.adnd.first_edition import FirstEditionSheet

MAX_LEVEL = 40
Level = Annotated[Whole, Field(ge=0, le=MAX_LEVEL)]
Changes: TypeAlias = dict[str, int]
"""Amounts to add to a sheet, under names that its system chooses."""


@dataclass(frozen=True, slots=True)
class Harm:
    """Hit points lost, and points of armour worn away. Healing and repairs are negative harm."""

    wounds: int = 0
    wear: int = 0

    def __add__(self, other: "Harm") -> "Harm":
        return Harm(self.wounds + other.wounds, self.wear + other.wear)

    def __bool__(self) -> bool:
        return bool(self.wounds or self.wear)

    def carried(self, taken_on: "Sheet", to: "Sheet") -> "Harm":
        """Between two systems' sheets a wound keeps its proportion, and wear does not pass."""
        if type(taken_on) is type(to):
            return self
        return Harm(self.wounds * to.hit_points // taken_on.hit_points if to.WOUNDS else 0)


class Sheet(Schema, ABC):
    FIGURES: ClassVar[dict[str, str]] = {}
    """The numbers that the rules derive from this sheet: each one's key and name."""

    GRID: ClassVar[tuple[str, ...]] = ("level",)
    """The fields worth a column when many knights are edited at once."""

    WOUNDS: ClassVar[str] = "hp"
    """What hit points are called; empty if no wound outlasts a match."""

    PURSE_A_LEVEL: ClassVar[int] = 500
    """The gold of a knight who brings no purse of his own."""

    SCORES_FROM_MODIFIERS: ClassVar[bool] = False
    """Whether a roster may give a Strength of 18 as `+4`."""

    level: Level = Field(title="Level")
    overrides: dict[str, Annotated[Whole, Field(ge=-99, le=99)]] = Field(default_factory=dict)

    @field_validator("overrides")
    @classmethod
    def _overrides_name_figures(cls, overrides: dict[str, int]) -> dict[str, int]:
        if unknown := sorted(overrides.keys() - cls.FIGURES.keys()):
            raise ValueError(f"{unknown[0]} is not one of {', '.join(cls.FIGURES)}.")
        return overrides

    @classmethod
    @abstractmethod
    def blank(cls) -> Self:
        """What a new sheet's form starts from: nothing in it gives a bonus unasked."""

    @classmethod
    @abstractmethod
    def stock(cls, level: int, rng: Random) -> Self:
        """A plausible knight of that level, with no magic."""

    @property
    @abstractmethod
    def hit_points(self) -> int:
        """The wounds that put this knight out of the saddle."""

    @property
    @abstractmethod
    def calling(self) -> str:
        """A few words to stand under the name: `level 6 cavalier`."""

    @property
    @abstractmethod
    def kit(self) -> str:
        """Arms, armour and mount, in a line."""

    @property
    @abstractmethod
    def goods(self) -> dict[str, int]:
        """Arms, armour and mount, each with its price in gold. Magic has no price."""

    @property
    def usual_purse(self) -> int:
        return self.PURSE_A_LEVEL * max(1, self.level)

    def implied(self, given: Collection[str]) -> dict[str, object]:
        """Return corrections to a stock sheet over which a roster has written the `given` fields.

        They make the stock knight's values suit the written ones. No given field is changed.
        """
        return {}

    @property
    def armour_points(self) -> int:
        """The wear that the armour can take; 0 if it does not wear."""
        return 0

    @property
    def repair_price(self) -> int:
        """Of one point of wear."""
        return 0

    @property
    def magic(self) -> list[str]:
        """What the heralds' divinations would find."""
        return []

    def in_first_edition(self) -> "FirstEditionSheet | None":
        """This knight as the melee, which is AD&D's, should fight him; if his sheet can say."""
        return None

    def plain(self) -> Self:
        """This sheet with plain gear in place of its magic."""
        return self

    def changed(self, changes: Changes) -> Self:
        """With those amounts added, as far as each thing can go."""
        return self

    def armed_with(self, head: LanceHead) -> Self:
        """This sheet as it rides a match with sharp, blunt or fragile lances."""
        return self


SHEETS: dict[str, type[Sheet]] = {}
"""Each rule system's sheet, by the system's key. `lists.systems.registry` fills it."""
