"""The foot combat's d6 tests. A natural 1 (fumble) fails, and a natural 6 (critical) succeeds."""

from functools import cache

from lists.systems.rolls import RollKind
from tourney.engine.working import Working

FUMBLE, CRITICAL = 1, 6
FACES = range(FUMBLE, CRITICAL + 1)

ROLLS = {
    "favour": RollKind("Favour", "wins it", "To win a royal favour. A 1 costs 1 Prestige."),
    "first": RollKind("First action", "roll high", "The higher total acts first."),
    "attack": RollKind("Attack", "to hit", "To strike the foe. High is good, and a 1 fumbles."),
    "defence": RollKind("Defence", "to parry", "To match the attack. High is good."),
    "block": RollKind("Block", "blocks", "To stop the blow. A 1 breaks the shield."),
    "stumble": RollKind("Footing", "stays up", "To stay standing."),
    "armour": RollKind("Armour", "absorbs", "To take 1 off the damage."),
    "fumble": RollKind(
        "Fumble",
        "roll low",
        "1 to 3 is a choice of mishap. More harms the weapon.",
        is_low_good=True,
    ),
    "stand": RollKind("Stand", "stands", "To get back up."),
    "gift": RollKind("King's gift", "wins it", "To earn gold from the King."),
}


def to_beat(total: int, reason: str, bonus: Working) -> Working:
    target = Working(total, reason).to_beat().minus(bonus.start, bonus.reason)
    for amount, why, _ in bonus.steps:
        target = target.minus(amount, why)
    return target.held(FUMBLE + 1, CRITICAL)


def chance(target: Working) -> float:
    return (CRITICAL + 1 - target.value) / len(FACES)


def wins_opposed(face: int, foes_face: int, lead: int) -> bool:
    """Return whether `face` wins an opposed test, with `lead` more bonus. A tie does not win."""
    if face == FUMBLE or foes_face == CRITICAL:
        return False
    return face == CRITICAL or foes_face == FUMBLE or face + lead > foes_face


@cache
def hits_in_36(lead: int) -> int:
    return sum(wins_opposed(attack, defence, lead) for attack in FACES for defence in FACES)
