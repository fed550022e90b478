"""What each die of a pass needs, or does, between two particular riders."""

from typing import TypeAlias

from knights.rules.adnd.second_edition import SecondEditionSheet
from lists.systems.adnd2 import figures
from lists.systems.base import Rider
from tourney.engine.working import Working, plain

Knight: TypeAlias = Rider[SecondEditionSheet]

DISMOUNTING = 8
"""The least damage that forces a Riding check."""
BREAKING = 13
"""The least that may break the lance."""


def _against(thac0: Working, foe: Knight) -> Working:
    ac = figures.charging_ac(foe.sheet).value
    return Working(thac0.value, "THAC0").minus(ac, f"for the foe's AC of {plain(ac)}")


def to_hit(rider: Knight, foe: Knight) -> Working:
    return rider.eased("attack", _against(figures.thac0(rider.sheet), foe)).held(2, 20)


def can_parry(sheet: SecondEditionSheet, *, is_even_pass: bool) -> bool:
    """Three attacks in two rounds leave one to spare in every other pass."""
    return sheet.shield and figures.attacks(sheet) >= (3 if is_even_pass else 4)


def to_parry(rider: Knight, foe: Knight) -> Working:
    return rider.eased("parry", _against(figures.parry(rider.sheet), foe)).held(2, 20)


def lance_damage(rider: Knight, rolled: int) -> Working:
    damage = (
        Working(rolled, "rolled")
        .plus(rolled, "doubled by the charge")
        .plus(figures.damage_bonus(rider.sheet).value, "damage bonus")
    )
    return rider.added("damage", damage).at_least(1)


def to_keep_seat(rider: Knight) -> Working:
    target = figures.riding_check(rider.sheet)
    if rider.sheet.riding:
        return rider.added("riding", target).held(1, 19)
    return rider.eased("riding", target).held(2, 20)


def to_keep_lance(rider: Knight) -> Working:
    return rider.eased("break", Working(3, "for a lance breaks on 1 or 2"))
