"""The foot combat's d6 tests. A natural 1 (fumble) fails, and a natural 6 (critical) succeeds."""

from functools import cache

from tourney.engine.working import Working

FUMBLE, CRITICAL = 1, 6
FACES = range(FUMBLE, CRITICAL + 1)

ROLLS = {
    "favour": "Favour",
    "first": "First action",
    "attack": "Attack",
    "defence": "Defence",
    "block": "Block",
    "stumble": "Footing",
    "armour": "Armour",
    "fumble": "Fumble",
    "stand": "Stand",
    "gift": "King's gift",
}


def to_beat(total: int, reason: str, bonus: Working) -> Working:
    """Return the lowest face that beats `total` with this bonus."""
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
