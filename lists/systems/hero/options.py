"""The DM's options for the Hero System. Those marked † should be checked against the book."""

from typing import Annotated

from pydantic import Field

from knights.rules.adnd.tables import Weight
from tourney.engine.schema import Schema, WholeNumber

Classes = Annotated[WholeNumber, Field(ge=1, le=15)]
Strength = Annotated[WholeNumber, Field(ge=1, le=50)]


class Options(Schema):
    practice: bool = Field(
        False,
        title="Every bout is a practice bout",
        description="Blows are pulled: 1 less OCV and half the BODY. Practice matches always are.",
    )
    flying: bool = Field(
        True,
        title="Riders count as flying",
        description="One die fewer comes off knockback. Without it a Side Swipe seldom unhorses.",
    )
    killing: bool = Field(
        True,
        title="Sharp lances do killing damage",
        description="Blunt and fragile lances always do normal damage.",
    )
    light_dc: Classes = Field(4, title="Light lance: damage classes †")
    medium_dc: Classes = Field(5, title="Medium lance: damage classes †")
    heavy_dc: Classes = Field(6, title="Heavy lance: damage classes †")
    light_strength: Strength = Field(13, title="Light lance: STR minimum †")
    medium_strength: Strength = Field(15, title="Medium lance: STR minimum †")
    heavy_strength: Strength = Field(17, title="Heavy lance: STR minimum †")
    fall_inches: Annotated[WholeNumber, Field(ge=1, le=99)] = Field(
        2,
        title="Inches of knockback for each d6 of a fall †",
        description="† Not confirmed against the rule book. Change it if yours differs.",
    )

    def lance(self, weight: Weight) -> tuple[int, int]:
        return {
            Weight.LIGHT: (self.light_dc, self.light_strength),
            Weight.MEDIUM: (self.medium_dc, self.medium_strength),
            Weight.HEAVY: (self.heavy_dc, self.heavy_strength),
        }[weight]
