"""What a rule system gives the lists, and the words that the two share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Generic, TypeAlias, TypeVar

from pydantic import Field

from knights.rules.sheet import Harm, Sheet
from lists.rules.beats import Beat, Tally
from tourney.core.rules.dice import Dice
from tourney.core.rules.names import Name
from tourney.core.rules.prompts import Script, Side
from tourney.core.rules.schema import Schema, Whole
from tourney.core.rules.working import Working

SheetT = TypeVar("SheetT", bound=Sheet)
OptionsT = TypeVar("OptionsT", bound=Schema)

LANCES = 3
PASS_CAP = 100
"""Automatic play stops here, and leaves the match to the judges."""


class Bonus(Schema):
    """The DM's own bonus (or, if negative, penalty) to one kind of roll."""

    roll: str
    amount: Annotated[Whole, Field(ge=-20, le=20)]
    name: Name = "the DM's word"


@dataclass(frozen=True)
class Rider(Generic[SheetT]):
    """A knight as he starts a pass: the `harm` he brought to the match, and its `tally` since."""

    sheet: SheetT
    harm: Harm = field(default_factory=Harm)
    tally: Tally = field(default_factory=Tally)
    bonuses: tuple[Bonus, ...] = ()

    def added(self, roll: str, total: Working) -> Working:
        for bonus in self.bonuses:
            if bonus.roll == roll:
                total = total.plus(bonus.amount, bonus.name)
        return total

    def eased(self, roll: str, target: Working) -> Working:
        for bonus in self.bonuses:
            if bonus.roll == roll:
                target = target.minus(bonus.amount, bonus.name)
        return target


class Reason(StrEnum):
    UNHORSED = "unhorsed"
    LANCES = "lances"
    DOUBLE_FALL = "double fall"
    DECLARED = "declared"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Outcome:
    """With no winner, both lose."""

    winner: Side | None
    reason: Reason


Reports: TypeAlias = list[dict[str, Any]]
"""Each rider's state after a pass, under the system's own names, for `tourney joust`."""


class System(ABC, Generic[SheetT, OptionsT]):
    """A kind of single combat. To add one, subclass this and list it in the registry."""

    key: ClassVar[str]
    title: ClassVar[str]
    rolls: ClassVar[dict[str, str]]
    """The purpose of every roll that a pass may ask for, with its name."""
    better_low: ClassVar[frozenset[str]] = frozenset()
    """The rolls in which a rider hopes for a low number."""
    sheet: type[SheetT]
    options: type[OptionsT]

    @abstractmethod
    def figures(self, sheet: SheetT, options: OptionsT) -> dict[str, Working]:
        """The sheet's derived numbers, by the keys of its `FIGURES`."""

    @abstractmethod
    def dice_for(self, purpose: str, sheet: SheetT) -> Dice:
        """What this rider throws for that roll, so that a set or corrected die can be checked."""

    @abstractmethod
    def ride(self, riders: list[Rider[SheetT]], options: OptionsT) -> Script[Beat, Reports]:
        """One pass. Its last beat holds the tallies that the next pass starts from."""

    def judge(self, tallies: list[Tally]) -> Outcome | None:
        """The tournament's own rule: a fall ends the match, and so do three lances and a lead."""
        seated = [side for side in Side if not tallies[side].unhorsed]
        if not seated:
            return Outcome(None, Reason.DOUBLE_FALL)
        if len(seated) == 1:
            return Outcome(seated[0], Reason.UNHORSED)
        for side in Side:
            if tallies[side].score >= LANCES and tallies[side].score > tallies[side.foe].score:
                return Outcome(side, Reason.LANCES)
        return None

    def toll(self, tally: Tally, options: OptionsT) -> Harm:
        """What a rider takes away from the match."""
        return Harm(tally.wounds, tally.wear)


AnySystem: TypeAlias = System[Any, Any]
