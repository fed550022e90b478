"""How a knight whom nobody plays weighs his choices. His Honor is his temper."""

from knights.rules.foot.gear import Arm, Weapon
from lists.systems.foot.checks import chance, hits_in_36
from lists.systems.foot.fighter import Fighter, Patron


def scruples(me: Fighter) -> float:
    """From 0, a blackguard, to 1. Nobody throws away the Queen's favour."""
    return 1 if me.state.is_blessed else min(1, max(0, (me.sheet.honor + 3) / 4))


def worth(me: Fighter, foe: Fighter, arm: Arm) -> float:
    """The damage that he can hope to do with it in a turn."""
    weapon = arm.weapon
    parry = max((foe.sheet.ranks(a.weapon.skill) for a in foe.sheet.arms), default=0)
    hope = hits_in_36(me.sheet.ranks(weapon.skill) - parry) / 36
    hope *= max(0.2, me.damage(weapon).value - foe.sheet.armour.rating / 3)
    if weapon is Weapon.FLAIL:
        hope *= 0.6 if foe.has_a_shield else 0.4
    if me.has_a_shield and not me.options.allows_a_shield(weapon):
        hope *= 0.7
    return hope * (0.7 if arm.is_damaged else 1)


def for_arm(me: Fighter, foe: Fighter, arm: Arm) -> float:
    return (4 * worth(me, foe, arm)) ** 4 if me.can_use(arm) else 0.001


def for_patron(me: Fighter, patron: Patron) -> float:
    """A long shot is not worth the fumble, unless he has no Prestige to lose."""
    hope = chance(me.to_win_favour(patron))
    if patron is Patron.QUEEN:
        hope *= 0.5 + scruples(me)
    return 12 * hope**2 if hope > 0.3 or me.sheet.prestige == 1 else 0


def for_baseness(me: Fighter, foe: Fighter) -> float:
    """Even a decent knight is tempted when he is losing."""
    return (1 - scruples(me)) * (20 if me.health < foe.health else 8)


def for_courtesy(me: Fighter, foe: Fighter) -> float:
    """Honor comes cheap to one who is well ahead."""
    return scruples(me) * max(0.3, 1 + me.health - foe.health)


def for_lending(me: Fighter, foe: Fighter, arm: Arm) -> float:
    """He lends his cheapest, and only to a foe whom he expects to beat again."""
    is_safe = me.health >= foe.health + 2 and not (me.state.hand and me.state.hand.is_damaged)
    return is_safe * scruples(me) * 40 / arm.weapon.price


def for_changing(me: Fighter, foe: Fighter, arm: Arm) -> float:
    """To save a weapon that is about to break: at once, if the foe can do nothing about it."""
    hand = me.state.hand
    if not hand:
        return 10 * for_arm(me, foe, arm) + 1
    if not hand.is_damaged or arm.is_damaged or worth(me, foe, arm) < 0.6 * worth(me, foe, hand):
        return 0
    return 6 if foe.state.is_down or foe.state.drawing else hand.weapon.price / 50


def for_yielding(me: Fighter, foe: Fighter) -> float:
    is_hopeless = me.health == 1 and foe.health >= 4 and not foe.is_disarmed
    return 4 * (is_hopeless and not foe.state.is_yielding)


def for_blocking(me: Fighter, hope: float, damage: int, *, is_critical: bool) -> float:
    """A critical costs the shield five times in six, so he blocks one only to stay in the fight."""
    if damage >= me.health:
        return 1_000
    return 0 if is_critical else 120 * hope**2


def for_falling(me: Fighter, foe: Fighter) -> float:
    """Against 1 for damage to his weapon: he falls to save his last, or if he can rise safely."""
    if me.state.hand and me.state.hand.is_damaged:
        return 3 if me.usable(me.state.spares) else 1_000
    return 3 * chance(me.to_stand) ** 2 * (foe.sheet.honor >= 0)
