"""Picks the shields that a form offers for a new knight."""

from collections.abc import Iterable
from random import Random

from knights.heraldry import Arms, generate

ARMS_OFFERED = 8


def arms_to_offer(rng: Random, taken: Iterable[Arms], chosen: str | None) -> list[Arms]:
    """Offer the arms whose code is `chosen`, if it is a valid one, and then some unlike `taken`."""
    others = list(taken)
    try:
        offered = [Arms.parse(chosen or "")]
    except ValueError:
        offered = []
    while len(offered) < ARMS_OFFERED:
        offered.append(generate(rng, others + offered))
    return offered
