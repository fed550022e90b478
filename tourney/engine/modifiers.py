"""Modifiers, which add a number or dice to a roll, give it advantage, or set its value."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from tourney.engine.dice import Dice
from tourney.engine.names import Name
from tourney.engine.schema import Schema
from tourney.engine.working import Working, signed

MAX_AMOUNT = 20
TWICE = "twice"
"""In place of dice, this means advantage with an amount of 1, and disadvantage with -1."""
EDGES = {"advantage": 1, "adv": 1, "disadvantage": -1, "disadv": -1, "dis": -1}


class Effect(StrEnum):
    ADD = "add"
    SET = "set"


class Life(StrEnum):
    ROLL = "roll"
    MATCH = "match"
    DAY = "day"
    UNTIL_REMOVED = "until removed"

    @property
    def outlasts_a_match(self) -> bool:
        return self in (Life.DAY, Life.UNTIL_REMOVED)


class Amount(NamedTuple):
    """How much a modifier gives. With `dice`, the number is only their sign."""

    number: int
    dice: str = ""

    def __str__(self) -> str:
        if self.dice == TWICE:
            return "advantage" if self.number > 0 else "disadvantage"
        return signed(self.number)[0] + self.dice if self.dice else signed(self.number)

    @classmethod
    def parse(cls, typed: object) -> "Amount":
        """Read `+2`, `-1d4` or `advantage`."""
        text = re.sub("[−–]", "-", str(typed)).strip().lower()
        if text in EDGES:
            return cls(EDGES[text], TWICE)
        if not (
            found := re.fullmatch(r"([+-]?) ?(?:(\d{1,9})(?:\.0)?|(\d* ?d ?\d.*))", text, re.ASCII)
        ):
            raise ValueError("Give a whole number, dice such as 1d8, advantage or disadvantage.")
        sign = -1 if found[1] == "-" else 1
        if found[3]:
            return cls(sign, str(Dice.parse(found[3])))
        if int(found[2]) > MAX_AMOUNT:
            raise ValueError(f"Give a number from −{MAX_AMOUNT} to {MAX_AMOUNT}.")
        return cls(sign * int(found[2]))


TypedAmount = Annotated[Amount, PlainValidator(Amount.parse), PlainSerializer(str)]


class OpenModifier(Schema):
    """A change to one kind of roll. The rules are told of no other modifier."""

    roll: str
    amount: TypedAmount
    name: Name = "the DM's ruling"

    def rolled(self, total: int) -> "OpenModifier":
        """Turn a modifier of dice into the number that they came to, however large."""
        return self.model_copy(update={"amount": Amount(self.amount.number * total)})


def apply_modifiers(
    modifiers: Iterable[OpenModifier], roll: str, to: Working, sign: int
) -> Working:
    """Add each plain number of that `roll` to a number, or subtract it if `sign` is -1."""
    for modifier in modifiers:
        if modifier.roll == roll and not modifier.amount.dice:
            to = to.plus(sign * modifier.amount.number, modifier.name)
    return to
