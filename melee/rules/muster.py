"""Divides knights into two balanced sides, and chooses the number of rounds per exchange."""

from collections.abc import Collection, Sequence
from random import Random
from statistics import mean, median

from lists.systems.sides import Side
from melee.rules.fighters import Fighter

SUGGESTED_EXCHANGES = 6
"""After this many exchanges, the DM is prompted to call time."""
EXCHANGES_PER_DUEL = 2.5
MAX_ROUNDS = 30


def divide_into_sides(
    fighters: Sequence[Fighter], clerics: Collection[int], rng: Random
) -> list[list[int]]:
    """Return two sides of equal power. Clerics share a side, so that no temple fights another."""
    bands = [[fighter] for fighter in fighters if fighter.id not in clerics]
    bands += filter(None, [[fighter for fighter in fighters if fighter.id in clerics]])
    rng.shuffle(bands)
    weighed = sorted(((sum(f.strength for f in band), band) for band in bands), key=lambda b: -b[0])
    sides: list[list[tuple[int, list[Fighter]]]] = [[], []]
    totals = [0, 0]
    for strength, band in weighed:
        weaker = min(Side, key=lambda side: (totals[side], len(sides[side])))
        sides[weaker].append((strength, band))
        totals[weaker] += strength
    _even_out(*sides)
    # The strongest knight would otherwise always be on the first side.
    rng.shuffle(sides)
    return [[fighter.id for _, band in side for fighter in band] for side in sides]


def _even_out(one: list[tuple[int, list[Fighter]]], other: list[tuple[int, list[Fighter]]]) -> None:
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


def rounds_per_exchange(fighters: Sequence[Fighter]) -> int:
    """Scale an exchange to the fighters, since knights in plate take dozens of rounds to beat."""
    ac = mean(fighter.ac for fighter in fighters)
    duel = median((f.hp + f.plate) / f.damage_per_round(ac) for f in fighters)
    return min(MAX_ROUNDS, max(2, round(duel / EXCHANGES_PER_DUEL)))
