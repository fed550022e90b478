"""Wounds and worn armour between matches."""

from knights.cards import Card, card
from knights.models import PurseLine, Wound
from knights.rules.sheet import MAX_LEVEL
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.dice import Dice, ImpossibleRoll
from tourney.core.rules.schema import Word

ARMOURER = "The armourer"


@action
def set_condition(act: Act, *, knight: int, hp: int, armour: int | None = None) -> None:
    """The DM says how many hit points, and points of plate, a knight has left."""
    act.require_dm()
    who = card(act.sight, knight)
    if hp > who.sheet.hit_points:
        raise Impossible(f"{who} has at most {who.sheet.hit_points} hit points.")
    if armour is not None and not 0 <= armour <= who.sheet.armour_points:
        raise Impossible(f"That armour has from 0 to {who.sheet.armour_points} points.")
    wear = 0 if armour is None else who.sheet.armour_points - armour - who.harm.wear
    if hp == who.hp and not wear:
        raise Impossible("That changes nothing.")
    plate = f" and {armour} points of plate" if wear else ""
    act.record(f"{who} now has {hp} hit points{plate}.")
    act.write(Wound(knight_id=knight, hp=who.hp - hp, wear=wear))


class Cure(Word):
    LIGHT = "cure light wounds"
    SERIOUS = "cure serious wounds"
    CRITICAL = "cure critical wounds"
    PALADIN = "a paladin's hands"

    @property
    def label(self) -> str:
        return f"{super().label} ({CURES.get(self, '2 hp a level')})"


CURES = {Cure.LIGHT: Dice(1, 8), Cure.SERIOUS: Dice(2, 8, 1), Cure.CRITICAL: Dice(3, 8, 3)}


@action
def cure(act: Act, *, knight: int, spell: Cure, value: int | None = None) -> None:
    """`value` is the real dice's total, or the paladin's level. Without it the app rolls."""
    act.require_dm()
    heal(act, card(act.sight, knight), spell, value)


def heal(act: Act, who: Card, spell: Cure, value: int | None) -> int:
    """Gives what the cure was worth, which may be more than he needed."""
    if who.harm.wounds <= 0:
        raise Refused(f"{who} has no wounds.")
    if dice := CURES.get(spell):
        try:
            points = dice.roll(act.rng) if value is None else dice.check(value)
        except ImpossibleRoll as error:
            raise Impossible(str(error)) from None
    elif value and 1 <= value <= MAX_LEVEL:
        points = 2 * value
    else:
        raise Impossible(f"Give the paladin's level, from 1 to {MAX_LEVEL}.")
    healed = min(points, who.harm.wounds)
    act.tell(f"{who} is healed of {healed} hit points by {spell}.")
    act.write(Wound(knight_id=who.id, hp=-healed))
    return points


def affordable_repair(knight: Card) -> int:
    """The points of wear that his purse will mend."""
    price = knight.sheet.repair_price
    return min(knight.harm.wear, knight.purse // price) if price else knight.harm.wear


@action
def repair_armour(act: Act, *, knight: int) -> None:
    """As much of it as he can pay for."""
    act.require_seat(knight)
    who = card(act.sight, knight)
    if who.harm.wear <= 0:
        raise Refused(f"The armour of {who} needs no mending.")
    if not (points := affordable_repair(who)):
        raise Refused(f"The armourer asks {who.sheet.repair_price} gp a point.")
    act.require_price(points * who.sheet.repair_price)
    act.record(
        f"{who} pays {points * who.sheet.repair_price:,} gp to mend {points} points of plate."
    )
    pay_the_armourer(act, [who])


def pay_the_armourer(act: Act, knights: list[Card]) -> None:
    repairs = [(knight, points) for knight in knights if (points := affordable_repair(knight)) > 0]
    act.write_all(Wound(knight_id=knight.id, wear=-points) for knight, points in repairs)
    act.write_all(
        PurseLine(
            knight_id=knight.id,
            gold=-points * knight.sheet.repair_price,
            reason=ARMOURER,
            from_outside=True,
        )
        for knight, points in repairs
    )
