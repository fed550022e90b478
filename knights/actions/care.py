"""Wounds and worn armour between matches."""

from knights.cards import card
from knights.models import Wound
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible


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
