"""The customs of a tournament: the settings that hold whichever combat rules it uses."""

from typing import Annotated

from pydantic import Field

from tourney.core.rules.schema import Gold, Schema, Whole, Word


class LanceHead(Word):
    SHARP = "sharp"
    BLUNT = "blunt"
    FRAGILE = "fragile"


class LanceCustom(Word):
    POINT_OR_BUTT = "point or butt"
    TWO_SHIELDS = "two shields"
    SHARP = "always sharp"
    BLUNT = "always blunt"
    FRAGILE = "always fragile"

    @property
    def heads(self) -> list[LanceHead]:
        """The lances that a challenger may choose from, the gentlest first."""
        if self in (LanceCustom.POINT_OR_BUTT, LanceCustom.TWO_SHIELDS):
            return [LanceHead.BLUNT, LanceHead.SHARP]
        return [LanceHead[self.name]]


class Customs(Schema):
    lances: LanceCustom = Field(
        LanceCustom.POINT_OR_BUTT,
        title="Choice of lances",
        description="A challenger touches one shield with point or butt, or one of two shields, "
        "war or peace. Or the host fixes the lances for all.",
    )
    fee_rate: Gold = Field(100, title="Entry fee a level", description="In gold pieces.")
    matches_a_day: Annotated[Whole, Field(ge=1, le=99)] | None = Field(
        3, title="Matches a day", description="For each knight. Leave empty for no cap."
    )
    matches_in_all: Annotated[Whole, Field(ge=1, le=999)] | None = Field(
        None, title="Matches in all", description="A cap for the whole tourney, or empty."
    )
    npcs_answer: bool = Field(
        True,
        title="Non-player knights answer challenges themselves",
        description="Otherwise their challenges wait in your inbox.",
    )
    npcs_roll: bool = Field(
        False,
        title="The app rolls for a non-player foe when a player rolls",
        description="Otherwise his dice wait for you.",
    )
    retire_at: Annotated[Whole, Field(ge=0, le=100)] = Field(
        25,
        title="Non-player knights rest at",
        description="Per cent of their hit points. They refuse sharp lances at twice that.",
    )
    one_off: bool = Field(
        False,
        title="A one-off joust",
        description="Anyone may meet anyone, whatever their classes, as often as they like.",
    )
