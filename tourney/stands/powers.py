"""The schema for how many cures of each kind a guest can cast per day."""

from typing import Annotated

from pydantic import Field

from knights.rules.cures import Cure
from knights.rules.sheet import MAX_LEVEL
from tourney.engine.schema import Schema, WholeNumber

Times = Annotated[WholeNumber, Field(ge=0, le=20)]


class Powers(Schema):
    light: Times = 0
    serious: Times = 0
    critical: Times = 0
    paladin: Annotated[WholeNumber, Field(ge=0, le=MAX_LEVEL)] = 0
    """This is the guest's paladin level. A paladin lays on hands once a day."""

    @property
    def per_day(self) -> dict[Cure, int]:
        return {
            Cure.LIGHT: self.light,
            Cure.SERIOUS: self.serious,
            Cure.CRITICAL: self.critical,
            Cure.PALADIN: min(1, self.paladin),
        }
