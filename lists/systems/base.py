"""What a rule system gives the lists, and the words that the two share."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from pydantic import Field

from knights.rules.sheet import Harm, Sheet
from lists.systems.beats import Beat, Look, Moment, Tally
from lists.systems.economy import Dealing, Gain
from tourney.engine.dice import D20, Dice
from tourney.engine.names import Name
from tourney.engine.prompts import Prompt, Script, Side, Value
from tourney.engine.schema import Schema, Whole
from tourney.engine.working import Working

SheetT = TypeVar("SheetT", bound=Sheet)
OptionsT = TypeVar("OptionsT", bound=Schema)

LANCES = 3
EXTRA_LANCES = {4: "The fourth lance", 5: "The fifth lance", 6: "The sixth lance"}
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

    sheet: SheetT = field(hash=False)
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
    HITS = "hits"
    POINTS = "points"
    SUDDEN_DEATH = "sudden death"
    YIELDED = "yielded"
    COLLAPSED = "collapsed"
    DOUBLE_FALL = "double fall"
    DECLARED = "declared"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Outcome:
    """With no winner, both lose."""

    winner: Side | None
    reason: Reason


@dataclass(frozen=True, slots=True)
class Marker:
    """Part of a rider's score as everyone sees it. A `tag` is its label alone."""

    kind: Literal["lances", "red", "blue", "number", "tag"]
    label: str
    count: int = 0
    slots: int = 0

    @property
    def filled(self) -> list[bool]:
        return [slot < self.count for slot in range(max(self.count, self.slots))]


Reports: TypeAlias = list[dict[str, Any]]
"""Each rider's state after a pass, under the system's own names, for `tourney joust`."""


class System(ABC, Generic[SheetT, OptionsT]):
    """A kind of single combat. To add one, subclass this and list it in the registry."""

    key: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    """A line for the DM who is choosing rules."""
    event: ClassVar[str] = "joust"
    pass_name: ClassVar[str] = "pass"
    wound_name: ClassVar[str] = "hp lost"
    pass_cap: ClassVar[int] = PASS_CAP
    scored_by: ClassVar[Reason] = Reason.LANCES
    is_mounted: ClassVar[bool] = True
    can_both_lose: ClassVar[bool] = True
    """False if the dice always find a winner."""
    is_by_turns: ClassVar[bool] = False
    """If so, a non-player knight takes his turn as soon as his foe's is over."""
    has_own_wagers: ClassVar[bool] = False
    """True if `most_stake` is ever more than 0."""
    has_lance_heads: ClassVar[bool] = True
    """False if sharp and blunt mean nothing, so that nobody is asked which."""
    choices: ClassVar[dict[str, tuple[str, ...]]] = {}
    """Every choice that a pass may ask for, by its purpose or its parts, with all its keys."""
    rolls: ClassVar[dict[str, str]]
    """The purpose of every roll that a pass may ask for, with its name."""
    better_low: ClassVar[frozenset[str]] = frozenset()
    """The rolls in which a rider hopes for a low number. One with a target says so itself."""
    made_or_failed: ClassVar[frozenset[str]] = frozenset()
    """The rolls whose margin changes nothing. Naming them is optional, and speeds the odds."""
    score_rows: ClassVar[tuple[str, ...]] = ("Wounds so far", "Lances shivered")
    """What the printed score sheet keeps count of, after the choices and the rolls."""
    sheet: type[SheetT]
    options: type[OptionsT]

    @abstractmethod
    def figures(self, sheet: SheetT, options: OptionsT) -> dict[str, Working]:
        """The sheet's derived numbers, by the keys of its `FIGURES`."""

    @abstractmethod
    def ride(self, riders: list[Rider[SheetT]], options: OptionsT) -> Script[Beat, Reports]:
        """One pass. Its last beat holds the tallies that the next pass starts from."""

    def dice_for(self, purpose: str, sheet: SheetT) -> Dice:
        """The most that this rider can throw for that roll, so that a set die can be checked."""
        return D20

    def gist(self, prompt: Prompt, value: Value) -> Hashable:
        """Answers with the same gist lead to the same prompts and tallies, so the odds try one."""
        if prompt.purpose in self.made_or_failed:
            return prompt.is_made(prompt.total(value))
        return tuple(value) if isinstance(value, list) else value

    def wounds(self, tally: Tally) -> int:
        """How bloody the match has been for him, in `wound_name`, for the odds."""
        return tally.wounds

    def options_of_match(self, stored: dict[str, Any]) -> OptionsT:
        """Read a match's stored options. Override this to keep a new rule out of older matches."""
        return self.options.model_validate(stored)

    def in_practice(self, options: OptionsT) -> OptionsT:
        """The options that a practice match is ridden under."""
        return options

    def cautions(self, sheet: SheetT, options: OptionsT) -> list[str]:
        """What the DM should know of a sheet that is lawful, but may not ride as he expects."""
        return []

    def at_their_ends(self, riders: list[Rider[SheetT]]) -> Beat:
        """The picture before a pass has any beat of its own."""
        looks = tuple(Look(rider.tally) for rider in riders)
        return Beat(Moment.READY, "{red} and {blue} take their ends of the lists.", looks)

    def markers(self, tally: Tally, foe: Tally) -> list[Marker]:
        """Public, so drawn from the tallies alone. Level on three, each is given one lance more."""
        is_level = tally.score == foe.score >= LANCES and not (tally.unhorsed or foe.unhorsed)
        label = "lances shivered" if self.scored_by is Reason.LANCES else str(self.scored_by)
        damage = [Marker("number", "damage", tally.wounds)] if tally.wounds else []
        return [Marker("lances", label, tally.score, max(LANCES, tally.score + is_level)), *damage]

    def tiebreak(self, tallies: list[Tally]) -> str:
        """What the next pass is called, if the riders are level when the match should be over."""
        red, blue = tallies
        if not self.is_mounted or self.scored_by not in (Reason.LANCES, Reason.HITS):
            return ""
        if not red.score == blue.score >= LANCES or red.unhorsed or blue.unhorsed:
            return ""
        return EXTRA_LANCES.get(red.score + 1, "One lance more")

    def vitals(self, rider: Rider[SheetT]) -> list[str]:
        """What the DM and the rider's own phone see beside his hit points."""
        left = max(0, rider.sheet.armour_points - rider.harm.wear - rider.tally.wear)
        return [f"plate {left}"] if rider.sheet.armour_points else []

    def judge(self, tallies: list[Tally]) -> Outcome | None:
        """The tournament's own rule: a fall ends the match, and so do three lances and a lead."""
        seated = [side for side in Side if not tallies[side].unhorsed]
        if not seated:
            return Outcome(None, Reason.DOUBLE_FALL)
        if len(seated) == 1:
            return Outcome(seated[0], Reason.UNHORSED)
        for side in Side:
            if tallies[side].score >= LANCES and tallies[side].score > tallies[side.foe].score:
                return Outcome(side, self.scored_by)
        return None

    def toll(self, rider: Rider[SheetT], options: OptionsT) -> Harm:
        """What a rider takes away from the match."""
        return Harm(rider.tally.wounds, rider.tally.wear)

    def fee(self, options: OptionsT) -> int:
        """What each knight pays the host when a match is called."""
        return 0

    def upkeep(self, sheet: SheetT) -> int:
        """What else a match costs him. That gold leaves the game."""
        return 0

    def lack(self, sheet: SheetT, options: OptionsT) -> str:
        """What he must get before he can enter a match, or nothing."""
        return ""

    def stakes(self, sheet: SheetT, foe: SheetT, options: OptionsT) -> str:
        """For the phone of one who weighs a challenge, so it tells nothing secret of the foe."""
        return ""

    def refusal(self, sheet: SheetT, challenger: SheetT) -> Gain:
        """What it does to his sheet to decline a challenge that he is fit to accept."""
        return Gain()

    def aftermath(self, rider: Rider[SheetT], foe: SheetT, *, won: bool | None) -> Gain:
        """For his sheet and purse, whoever decided the match. `won` is `None` if called off."""
        return Gain()

    def dealings(self, sheet: SheetT, options: OptionsT) -> list[Dealing]:
        """All that he could have done between matches, if he had the gold."""
        return []

    def most_stake(self, sheet: SheetT, foe: SheetT, options: OptionsT) -> int:
        """The most that he may wager on himself, to get twice as much back if he wins."""
        return 0


AnySystem: TypeAlias = System[Any, Any]
