"""The d6 tests. A natural 1 is a fumble and fails; a natural 6 is a critical and succeeds."""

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
    """The face that the die must show."""
    target = Working(total + 1, reason).minus(bonus.start, bonus.reason)
    for amount, why in bonus.steps:
        target = target.minus(amount, why)
    return target.held(FUMBLE + 1, CRITICAL)


def chance(target: Working) -> float:
    return (CRITICAL + 1 - target.value) / len(FACES)


def prevails(face: int, foes_face: int, lead: int) -> bool:
    """In an opposed test, for one whose bonuses are `lead` more than his foe's. A tie does not."""
    if face == FUMBLE or foes_face == CRITICAL:
        return False
    return face == CRITICAL or foes_face == FUMBLE or face + lead > foes_face


@cache
def hits_in_36(lead: int) -> int:
    return sum(prevails(attack, defence, lead) for attack in FACES for defence in FACES)
