"""The targets and damage for each roll of a first-edition pass between two riders."""

from typing import TypeAlias

from knights.rules.adnd import tables
from knights.rules.adnd.first_edition import FirstEditionSheet
from lists.systems.adnd1 import figures
from lists.systems.adnd1.options import Ground, Modifier, Options, Shiver
from lists.systems.base import Rider
from tourney.engine.settings import LanceHead
from tourney.engine.working import Term, Working

Knight: TypeAlias = Rider[FirstEditionSheet]

HARD_ARMOUR = 5
"""This is the armour class of chain mail. It and anything better count as hard armour."""


def to_hit(rider: Knight, foe: Knight, options: Options) -> Working:
    target = Working(figures.thac0(rider.sheet, options).value, "THAC0")
    if options.ground is Ground.SOFT:
        ac = figures.armour_class(foe.sheet).value
        target = target.plus(figures.CHARGE_BONUS, "no charge")
    else:
        ac = figures.charging_ac(foe.sheet).value
    target = target.minus(ac, "the foe's AC", Term.FOE)
    if 0 < foe.sheet.armour_points <= foe.harm.wear + foe.tally.wear:
        target = target.minus(1, "the foe's plate is spent", Term.FOE)
    if options.weapon_vs_armour:
        adjustment = _against_armour(rider.sheet, foe.sheet)
        target = target.minus(adjustment, "lance against armour type", Term.FOE)
    return rider.subtract_bonuses("attack", target).held(1, 20)


def _against_armour(sheet: FirstEditionSheet, foe: FirstEditionSheet) -> int:
    armour_type = foe.suit.armour_class - foe.shield
    adjustment = tables.LANCE_AGAINST_ARMOUR[sheet.lance][armour_type]
    if sheet.lance_head is LanceHead.SHARP:
        return adjustment
    return min(0, adjustment - 4 * (armour_type <= HARD_ARMOUR))


def lance_damage(rider: Knight, rolled: int, options: Options) -> tuple[Working, int]:
    """Return the damage, and how many dice it counts as against plate."""
    charging = options.ground is not Ground.SOFT
    damage = Working(rolled, "rolled").plus(rolled * charging, "doubled by the charge")
    if rider.sheet.lance_head is LanceHead.FRAGILE:
        return rider.add_bonuses("damage", damage), 1
    damage = damage.plus(figures.damage_bonus(rider.sheet).value, "damage bonus")
    return rider.add_bonuses("damage", damage), 2 if charging else 1


def to_stay_mounted(rider: Knight, foe: Knight, options: Options) -> Working:
    target = Working(figures.save(rider.sheet, options).value, "save against unhorsing")
    if rider.sheet.is_trained:
        if foe.sheet.lance_head is LanceHead.FRAGILE and Modifier.FRAGILE in options.modifiers:
            target = target.minus(4, "fragile lance")
        penalty = figures.apu(foe.sheet, options).value
        target = target.minus(penalty, "the foe's strength and lance", Term.FOE)
    return rider.subtract_bonuses("save", target).held(2, 20)


def to_keep_lance(
    rider: Knight, foe: Knight, options: Options, *, foe_unhorsed: bool
) -> Working | bool:
    """Return the save target for a lance that hit or, if there is no save, whether it holds."""
    if options.shiver is Shiver.ALWAYS or rider.sheet.lance_head is LanceHead.FRAGILE:
        return False
    if rider.sheet.lance_plus:
        return True
    if not foe.sheet.shield and foe.sheet.suit.armour_class > HARD_ARMOUR:
        return True
    target = Working(13, "for the lance to hold")
    if not foe_unhorsed:
        target = target.plus(2, "the foe is still in the saddle")
    if options.magic_armour_shivers:
        target = target.plus(foe.sheet.protection, "the foe's magic armour", Term.FOE)
    return rider.subtract_bonuses("shiver", target)


def to_keep_footing(rider: Knight) -> Working:
    horse = rider.sheet.horse
    target = Working(tables.HORSE_SAVE[horse], f"a {horse} horse against petrification")
    return rider.subtract_bonuses("horse_save", target)
