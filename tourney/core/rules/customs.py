"""The customs of a tournament: the settings that hold whichever combat rules it uses."""

from typing import Annotated, Any

from pydantic import Field

from tourney.core.rules.schema import Gold, Schema, Whole, Word

MAX_LISTS = 4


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


class Admission(Word):
    OPEN = "all comers"
    NOBLE = "proven knights and nobles"


class Penalty(Word):
    WARNING = "warning"
    LOSS = "loss"
    DISQUALIFICATION = "disqualification"


class Crowning(Word):
    HIGHEST = "the highest class's champion"
    EACH = "each champion"
    NOBODY = "nobody"


def custom(default: Any, group: str, title: str, description: str = "") -> Any:
    return Field(default, title=title, description=description, json_schema_extra={"group": group})


class Customs(Schema):
    admission: Admission = custom(Admission.OPEN, "Entry", "Open to", "You can make exceptions.")
    fee_rate: Gold = custom(100, "Entry", "Entry fee a level", "In gold pieces.")
    magic_allowed: bool = custom(
        False, "Entry", "Magic gear is allowed", "Otherwise the heralds flag it for your ruling."
    )
    barding_required: bool = custom(False, "Entry", "Horses must be barded")
    cards_only: bool = custom(
        False,
        "Entry",
        "Knights take their seats by personal card",
        "For a hall: nobody can pick a knight from the players' page.",
    )
    one_off: bool = custom(
        False,
        "Entry",
        "A one-off joust",
        "Anyone may meet anyone, on any mount and as often as they like.",
    )

    practice_days: Annotated[Whole, Field(ge=0, le=9)] = custom(
        0, "Days", "Days of practice and heats", "They come first, and score nothing."
    )
    joust_days: Annotated[Whole, Field(ge=1, le=99)] = custom(
        3, "Days", "Days of jousting", "You can close the lists sooner or later."
    )
    matches_a_day: Annotated[Whole, Field(ge=1, le=99)] | None = custom(
        3, "Days", "Matches a day", "For each knight. Leave empty for no cap."
    )
    matches_in_all: Annotated[Whole, Field(ge=1, le=999)] | None = custom(
        None, "Days", "Matches in all", "A cap for the whole tourney, or empty."
    )

    lances: LanceCustom = custom(
        LanceCustom.POINT_OR_BUTT,
        "The lists",
        "Choice of lances",
        "A challenger touches one shield with point or butt, or one of two shields, war or peace. "
        "Or the host fixes the lances for all.",
    )
    lists: Annotated[Whole, Field(ge=1, le=MAX_LISTS)] = custom(
        1, "The lists", "Lists ridden at once", "Each has its own queue, board and marshal."
    )
    toyle_penalty: Penalty = custom(
        Penalty.LOSS, "The lists", "A third strike on the toyle earns a"
    )
    helm_forbidden: bool = custom(True, "The lists", "Striking the helm is a foul")
    open_dice: bool = custom(
        False,
        "The lists",
        "Open dice",
        "No hidden bonus, set die or declared result; and the board says so.",
    )
    targets_shown: bool = custom(
        True,
        "The lists",
        "The room sees the numbers needed",
        "Without them, not even a player's real die can give a hidden bonus away.",
    )
    foot_combat: bool = custom(
        False,
        "The lists",
        "Foot combat is held beside the jousts",
        "Any knight may challenge any other to it. It scores nothing in the standings.",
    )

    npcs_answer: bool = custom(
        True,
        "Non-player knights",
        "They answer challenges and claims themselves",
        "Otherwise these wait for you.",
    )
    npcs_roll: bool = custom(
        False,
        "Non-player knights",
        "The app rolls for them when a player rolls",
        "Otherwise their dice wait for you.",
    )
    retire_at: Annotated[Whole, Field(ge=0, le=100)] = custom(
        25,
        "Non-player knights",
        "They rest at",
        "Per cent of their hit points. They refuse sharp lances at twice that.",
    )

    melee: bool = custom(True, "The melee", "A melee is held", "On the day after the jousts.")
    temples: Annotated[str, Field(max_length=500)] = custom(
        "", "The melee", "Approved temples", "Their clerics may fight. Put commas between them."
    )

    ransom: bool = custom(
        False, "Prizes", "For ransom", "A winner may claim the loser's arms, armour and mount."
    )
    prize_rate: Gold = custom(
        100,
        "Prizes",
        "A champion's prize a level",
        "Times his class's top level: 4, 8, 12 or 16. Any prize can be changed.",
    )
    newcomer_prize: bool = custom(True, "Prizes", "The best newcomer is honoured")
    crowning: Crowning = custom(
        Crowning.HIGHEST, "Prizes", "The queen or king of love and beauty is named by"
    )

    own_arms: bool = custom(True, "The crowd", "Players design their own arms")
    guests: bool = custom(
        True, "The crowd", "Players without a knight may join", "As guests, in the stands."
    )
    guest_purse: Gold = custom(500, "The crowd", "A guest's purse", "In gold pieces.")
    wagers: bool = custom(True, "The crowd", "Guests wager", "The host's chest takes and pays.")
    favours: bool = custom(True, "The crowd", "Guests give favours")
    introductions: bool = custom(
        True, "The crowd", "Guests write introductions", "You approve each before it is shown."
    )
    healing: bool = custom(True, "The crowd", "Guests heal")
    cures_a_day: Annotated[Whole, Field(ge=0, le=20)] = custom(
        1, "The crowd", "A guest's light cures a day", "You can give each guest more or better."
    )
    cheers: bool = custom(True, "The crowd", "Spectators cheer")
