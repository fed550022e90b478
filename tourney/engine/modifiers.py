"""Modifiers, which add a number to a roll or set its value."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from tourney.engine.names import Name
from tourney.engine.schema import Schema, WholeNumber
from tourney.engine.working import Working


class Effect(StrEnum):
    ADD = "add"
    SET = "set"


class Life(StrEnum):
    ROLL = "roll"
    MATCH = "match"

    def covers(self, first_pass: int, number: int) -> bool:
        """Say whether a life that begins at `first_pass` includes pass `number`."""
        return number == first_pass if self is Life.ROLL else number >= first_pass


class OpenModifier(Schema):
    """A number added to one kind of roll. This is the only modifier that the rules are told of."""

    roll: str
    amount: Annotated[WholeNumber, Field(ge=-20, le=20)]
    name: Name = "the DM's ruling"


def apply_modifiers(
    modifiers: Iterable[OpenModifier], roll: str, to: Working, sign: int
) -> Working:
    """Add each modifier of that `roll` to a number, or subtract it if `sign` is -1."""
    for modifier in modifiers:
        if modifier.roll == roll:
            to = to.plus(sign * modifier.amount, modifier.name)
    return to
