"""Weights the foot combat's choices for non-player knights, according to their Honor."""

from knights.rules.foot.gear import Arm, Weapon
from lists.systems.foot.checks import chance, hits_in_36
from lists.systems.foot.fighter import Fighter, Patron


def chivalry(me: Fighter) -> float:
    """Rate how honourably the knight fights, from 0 to 1. The Queen's favour makes it 1."""
    return 1 if me.state.has_queens_favour else min(1, max(0, (me.sheet.honor + 3) / 4))


def expected_damage(me: Fighter, foe: Fighter, arm: Arm) -> float:
    weapon = arm.weapon
    parry = max((foe.sheet.ranks(a.weapon.skill) for a in foe.sheet.arms), default=0)
    estimate = hits_in_36(me.sheet.ranks(weapon.skill) - parry) / 36
    estimate *= max(0.2, me.damage(weapon).value - foe.sheet.armour.rating / 3)
    if weapon is Weapon.FLAIL:
        estimate *= 0.6 if foe.has_shield else 0.4
    if me.has_shield and not me.options.allows_shield(weapon):
        estimate *= 0.7
    return estimate * (0.7 if arm.is_damaged else 1)


def weapon_weight(me: Fighter, foe: Fighter, arm: Arm) -> float:
    return (4 * expected_damage(me, foe, arm)) ** 4 if me.can_use(arm) else 0.001


def patron_weight(me: Fighter, patron: Patron) -> float:
    """Avoid a long shot, which risks a fumble, unless there is no Prestige to lose."""
    estimate = chance(me.to_win_favour(patron))
    if patron is Patron.QUEEN:
        estimate *= 0.5 + chivalry(me)
    return 12 * estimate**2 if estimate > 0.3 or me.sheet.prestige == 1 else 0


def dishonour_weight(me: Fighter, foe: Fighter) -> float:
    return (1 - chivalry(me)) * (20 if me.health < foe.health else 8)


def courtesy_weight(me: Fighter, foe: Fighter) -> float:
    return chivalry(me) * max(0.3, 1 + me.health - foe.health)


def lend_weight(me: Fighter, foe: Fighter, arm: Arm) -> float:
    """Prefer to lend the cheapest weapon, and only to a foe who is likely to lose anyway."""
    is_safe = me.health >= foe.health + 2 and not (me.state.hand and me.state.hand.is_damaged)
    return is_safe * chivalry(me) * 40 / arm.weapon.price


def change_weight(me: Fighter, foe: Fighter, arm: Arm) -> float:
    """Change to save a damaged weapon, especially while the foe cannot attack."""
    hand = me.state.hand
    if not hand:
        return 10 * weapon_weight(me, foe, arm) + 1
    if (
        not hand.is_damaged
        or arm.is_damaged
        or expected_damage(me, foe, arm) < 0.6 * expected_damage(me, foe, hand)
    ):
        return 0
    return 6 if foe.state.is_down or foe.state.drawing else hand.weapon.price / 50


def yield_weight(me: Fighter, foe: Fighter) -> float:
    is_hopeless = me.health == 1 and foe.health >= 4 and not foe.is_disarmed
    return 4 * (is_hopeless and not foe.state.is_yielding)


def block_weight(me: Fighter, estimate: float, damage: int, *, is_critical: bool) -> float:
    """Block a critical only to survive it, since that breaks the shield five times in six."""
    if damage >= me.health:
        return 1_000
    return 0 if is_critical else 120 * estimate**2


def fall_weight(me: Fighter, foe: Fighter) -> float:
    """Prefer a fall to weapon damage (weight 1) to save a last weapon, or if rising is safe."""
    if me.state.hand and me.state.hand.is_damaged:
        return 3 if me.usable(me.state.spares) else 1_000
    return 3 * chance(me.to_stand) ** 2 * (foe.sheet.honor >= 0)
