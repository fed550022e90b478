"""The shape of a rule file. `checks` finds the faults that lie between its parts."""

import re
from functools import cached_property, lru_cache, partial
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from lists.systems.house import terms
from lists.systems.house.terms import (
    MAX_LISTED,
    MAX_NUMBER,
    MAX_ROUNDS,
    Aim,
    Edge,
    Maker,
    Mark,
    Natural,
    On,
    Picture,
    Quantity,
    Scenery,
    Source,
    Tie,
    Who,
    Whose,
)
from tourney.engine.dice import Dice
from tourney.engine.names import Name, clean_name
from tourney.engine.schema import Schema, WholeNumber, fold

T = TypeVar("T")
read_dice = lru_cache(maxsize=512)(Dice.parse)


def _fold_key(typed: str) -> str:
    return fold(typed).replace(" ", "_")


def _key(typed: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,23}", key := _fold_key(typed)):
        raise ValueError("Give a short name of up to 24 plain letters and digits, such as skill.")
    return key


def _words(typed: str) -> str:
    return typed.strip() and clean_name(typed, 200)


def _dice(typed: str) -> str:
    return typed.strip() and str(read_dice(typed))


Key = Annotated[str, Field(max_length=60), AfterValidator(_key)]
Reference = Annotated[str, Field(max_length=60), AfterValidator(_fold_key)]
Label = Annotated[str, AfterValidator(partial(clean_name, most=40))]
Words = Annotated[str, AfterValidator(_words)]
DiceText = Annotated[str, Field(max_length=40), AfterValidator(_dice)]
Number = Annotated[WholeNumber, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Small = Annotated[WholeNumber, Field(ge=-99, le=99)]
Rounds = Annotated[WholeNumber, Field(ge=1, le=MAX_ROUNDS)]
Few = Annotated[tuple[T, ...], Field(max_length=MAX_LISTED)]
Cries = Annotated[Few[Words], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Figure(Schema):
    """A named number on each entrant's sheet, or named dice."""

    key: Key = Field(title="Short name")
    label: Label = Field(title="Name")
    default: Small = Field(0, title="Usual value", description="For a knight of level 5.")
    dice: DiceText = Field("", title="Usual dice", description="If it is dice and not a number.")
    least: Small = Field(-20, title="Lowest allowed")
    most: Small = Field(40, title="Highest allowed")
    source: Source | None = Field(None, title="Taken from the character's")
    levels_per_point: Annotated[WholeNumber, Field(ge=0, le=20)] = Field(
        0, title="Levels for each +1", description="For generated knights. At 0 it never grows."
    )


class Switch(Schema):
    """An option that the DM turns on or off for a whole tournament."""

    key: Key = Field(title="Short name")
    label: Label = Field(title="Name")
    hint: Words = Field("", title="What it does")
    default: bool = Field(False, title="On at first")


class Condition(Schema):
    """A fact of this round: `CHOICE.OPTION`, `ROLL.OUTCOME`, a switch, `fallen` or `tiebreak`."""

    fact: Reference = Field(title="What")
    whose: Whose = Field(Whose.OWN, title="Whose")
    holds: bool = Field(True, title="It is so")


class Term(Schema):
    of: Quantity = Field(Quantity.FIGURE, title="What")
    name: Reference = Field("", title="Which figure or roll")
    whose: Whose = Field(Whose.OWN, title="Whose")
    times: Small = Field(1, title="Times")
    per: Annotated[WholeNumber, Field(ge=1, le=99)] = Field(
        1, title="Divided by", description="Rounded down."
    )


class Sum(Schema):
    """A number plus some terms. A file may give a bare number in its place."""

    number: Number = Field(0, title="Number")
    terms: Few[Term] = Field((), title="Plus")

    def __bool__(self) -> bool:
        return bool(self.number or self.terms)


ZERO = Sum.model_validate({})
Amount = Annotated[
    Sum, BeforeValidator(lambda v: {"number": v} if isinstance(v, int | float | str) else v)
]


class Effect(Schema):
    """A change to a later roll of the same round. What is added always helps its roller."""

    roll: Reference = Field(title="Roll")
    whose: Whose = Field(Whose.OWN, title="Whose")
    add: Small = Field(0, title="Add")
    edge: Edge | None = Field(None, title="Give")
    when: Few[Condition] = Field((), title="Only if")


class Option(Schema):
    key: Key = Field(title="Short name")
    label: Label = Field(title="Name")
    hint: Words = Field("", title="What the player is told")
    weight: Annotated[WholeNumber, Field(ge=0, le=99)] = Field(
        1, title="How often non-players pick it"
    )
    effects: Few[Effect] = Field((), title="Effects")
    cries: Cries = Field((), title="The herald's words")


class Choice(Schema):
    key: Key = Field(title="Short name")
    label: Label = Field(title="Name")
    secret: bool = Field(False, title="Chosen in secret")
    made_by: Maker = Field(Maker.ENTRANT, title="Made by")
    options: tuple[Option, ...] = Field(title="Options", max_length=terms.MAX_OPTIONS)


class Outcome(Schema):
    """What a roll does. The first of a roll's outcomes that fits is the one that happens."""

    key: Key = Field(title="Short name")
    label: Label = Field(title="Name")
    on: On = Field(On.ANY, title="Happens on")
    low: Number | None = Field(None, title="From")
    high: Number | None = Field(None, title="To")
    when: Few[Condition] = Field((), title="Only if")
    points: Amount = Field(ZERO, title="Points")
    foe_points: Amount = Field(ZERO, title="Points to the foe")
    damage: Amount = Field(ZERO, title="Damage to the foe")
    own_damage: Amount = Field(ZERO, title="Damage to himself")
    breaks_lance: bool = Field(False, title="His lance breaks")
    falls: Whose | None = Field(None, title="Who falls")
    foul: bool = Field(False, title="It is a foul")
    out: Whose | None = Field(None, title="Who is out")
    effects: Few[Effect] = Field((), title="Effects")
    mark: Mark | None = Field(None, title="What the board draws")
    cries: Cries = Field((), title="The herald's words")


class Roll(Schema):
    """A roll that each entrant makes if its conditions hold. Without dice it only compares."""

    key: Key = Field(title="Short name")
    label: Label = Field(title="Name")
    hint: Words = Field("", title="What the player is told")
    when: Few[Condition] = Field((), title="Only if")
    made_by: Maker = Field(Maker.ENTRANT, title="Made by")
    dice: DiceText = Field("d20", title="Dice")
    dice_figure: Reference = Field("", title="Or the dice of this figure")
    plus: Amount = Field(ZERO, title="Added to the dice")
    aim: Aim | None = Field(None, title="The total must be")
    against: Amount = Field(ZERO, title="This number")
    edge: Edge | None = Field(None, title="Always with")
    natural_high: Natural | None = Field(None, title="The highest natural roll always")
    natural_low: Natural | None = Field(None, title="The lowest natural roll always")
    low_is_good: bool = Field(False, title="Low is good", description="As for a fall's damage.")
    outcomes: tuple[Outcome, ...] = Field(title="Outcomes", max_length=terms.MAX_OUTCOMES)

    @cached_property
    def is_opposed(self) -> bool:
        """Say whether its number depends on the foe's total in this same roll."""
        return any(t.of is Quantity.TOTAL and t.name == self.key for t in self.against.terms)

    @property
    def has_dice(self) -> bool:
        return bool(self.dice or self.dice_figure)


class Leg(Schema):
    """A named run of rounds, such as one distance in archery."""

    label: Label = Field(title="Name")
    rounds: Rounds = Field(1, title="Rounds")
    difficulty: Small = Field(0, title="Difficulty")
    scenery: Scenery = Field(Scenery.FLAT, title="What the board draws")
    keep: Annotated[WholeNumber, Field(ge=1, le=100)] = Field(
        100, title="Percentage who go on", description="At least two do, and all who are level."
    )


class End(Schema):
    """What ends it. The last one left always wins."""

    points: Annotated[WholeNumber, Field(ge=1, le=MAX_NUMBER)] | None = Field(
        None, title="First to this many points"
    )
    rounds: Rounds | None = Field(None, title="Most points after this many rounds")
    fall: bool = Field(True, title="Whoever falls is out")
    fouls: Rounds | None = Field(None, title="Out after this many fouls")
    tie: Tie = Field(Tie.PLAY_ON, title="If the leaders are level")
    all_out: Tie = Field(Tie.STANDS, title="If all who are left go out together")


class Rule(Schema):
    version: WholeNumber = Field(title="Version")
    title: Name = Field(title="Name")
    blurb: Words = Field("", title="In one line")
    credit: Words = Field("", title="Where it comes from")
    who: Who = Field(Who.TWO, title="Who plays")
    picture: Picture = Field(Picture.JOUST, title="Drawn as")
    round_name: Label = Field("pass", title="A round is called")
    wounds_last: bool = Field(False, title="Damage lasts after a joust")
    figures: tuple[Figure, ...] = Field((), title="Figures", max_length=terms.MAX_FIGURES)
    switches: tuple[Switch, ...] = Field((), title="Switches", max_length=terms.MAX_SWITCHES)
    legs: tuple[Leg, ...] = Field((), title="Legs", max_length=terms.MAX_LEGS)
    choices: tuple[Choice, ...] = Field((), title="Choices", max_length=terms.MAX_CHOICES)
    rolls: tuple[Roll, ...] = Field(title="Rolls", max_length=terms.MAX_ROLLS)
    end: End = Field(End.model_validate({}), title="The end")

    @field_validator("version")
    @classmethod
    def _is_known(cls, version: int) -> int:
        if version != terms.VERSION:
            raise ValueError(f"This Tourney reads version {terms.VERSION} of a rule file.")
        return version

    @property
    def is_joust(self) -> bool:
        return self.picture is Picture.JOUST

    def stored(self) -> dict[str, Any]:
        """Dump the rule for JSON, without the fields that are at their defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def part(self, purpose: str) -> Choice | Roll:
        parts: tuple[Choice | Roll, ...] = (*self.choices, *self.rolls)
        return {part.key: part for part in parts}[purpose]

    def figure(self, key: str) -> Figure:
        return next(figure for figure in self.figures if figure.key == key)

    def leg(self, number: int) -> Leg | None:
        """Return the leg that round `number` is in. The last leg goes on for ever."""
        for leg in self.legs:
            if (number := number - leg.rounds) <= 0:
                return leg
        return self.legs[-1] if self.legs else None
