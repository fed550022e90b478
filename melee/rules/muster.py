"""Divides knights into two balanced sides, and chooses the number of rounds per exchange."""

from collections.abc import Collection, Mapping
from math import sqrt
from random import Random
from statistics import median

from lists.systems.melee import AnyBlows, Combatant
from lists.systems.sides import Side
from melee.rules.field import Field

SUGGESTED_EXCHANGES = 6
"""After the rounds of this many whole exchanges, the DM is prompted to call time."""
EXCHANGES_PER_DUEL = 2.5
MAX_ROUNDS = 30
MIDDLING_POWER = 30

Band = tuple[int, list[int]]
"""These knights stay together, and this is their power."""


def powers(field: Field) -> dict[int, int]:
    """Rate each fighter by how a duel would go with a middling knight of this field.

    The root is taken because two knights together beat one who is twice as good at either
    dealing damage or lasting.
    """
    middling = _middling(field)
    return {f.id: round(MIDDLING_POWER * sqrt(_edge(field.blows, f, middling))) for f in field}


def rounds_per_exchange(field: Field) -> int:
    """Scale an exchange to the fighters, since knights in plate take dozens of rounds to beat."""
    middling = _middling(field)
    duel = median(_lasts(field.blows, fighter, middling) for fighter in field)
    return min(MAX_ROUNDS, max(2, round(duel / EXCHANGES_PER_DUEL)))


def _middling(field: Field) -> Combatant:
    blows, half = field.blows, len(field.fighters) // 2
    yardstick = sorted(field, key=lambda fighter: fighter.hp)[half]
    return sorted(field, key=lambda fighter: _edge(blows, fighter, yardstick))[half]


def _edge(blows: AnyBlows, me: Combatant, foe: Combatant) -> float:
    return _lasts(blows, me, foe) / _lasts(blows, foe, me)


def _lasts(blows: AnyBlows, me: Combatant, foe: Combatant) -> float:
    """Estimate the rounds that `foe` needs to vanquish `me`."""
    a_round = blows.mean_damage(foe, me) * foe.figures.attacks / blows.period
    return (me.hp + me.plate) / a_round


def divide_into_sides(
    power: Mapping[int, int], clerics: Collection[int], party: Collection[int], rng: Random
) -> list[list[int]]:
    """Return two sides of equal power, as far as can be with the party on one of them.

    Clerics share a side, so that no temple fights another. The party is parted only if it would
    have nobody to fight.
    """
    groups = [{*clerics, *party}] if {*clerics} & {*party} else [{*clerics}, {*party}]
    if any(len(group) == len(power) for group in groups):
        groups = [{*clerics}]
    bands = [[knight] for knight in power if not any(knight in group for group in groups)]
    bands += [[knight for knight in power if knight in group] for group in groups if group]
    rng.shuffle(bands)
    weighed = sorted(((sum(power[k] for k in band), band) for band in bands), key=lambda b: -b[0])
    sides: list[list[Band]] = [[], []]
    totals = [0, 0]
    for strength, band in weighed:
        weaker = min(Side, key=lambda side: (totals[side], len(sides[side])))
        sides[weaker].append((strength, band))
        totals[weaker] += strength
    _even_out(*sides)
    # The strongest knight would otherwise always be on the first side.
    rng.shuffle(sides)
    return [[knight for _, band in side for knight in band] for side in sides]


def _even_out(one: list[Band], other: list[Band]) -> None:
    """Make the single swap between the sides, if any, that brings their totals closest."""
    gap = sum(strength for strength, _ in one) - sum(strength for strength, _ in other)
    places = {strength: n for n, (strength, _) in enumerate(other)}
    swaps = (
        (abs(gap - 2 * (mine - theirs)), m, n)
        for m, (mine, _) in enumerate(one)
        for theirs, n in places.items()
    )
    left, m, n = min(swaps, default=(abs(gap), 0, 0))
    if left < abs(gap):
        one[m], other[n] = other[n], one[m]
