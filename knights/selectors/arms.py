"""Checks whether a coat of arms is too similar to another knight's."""

from collections.abc import Iterable
from dataclasses import dataclass

from knights.heraldry import PLAIN, Arms
from knights.heraldry.similarity import INDISTINGUISHABLE, SIMILAR, distance
from knights.selectors.knights import KnightState


@dataclass(frozen=True)
class Objection:
    words: str
    arms: Arms
    is_blocking: bool = True


def objection(arms: Arms, knight: KnightState, knights: Iterable[KnightState]) -> Objection | None:
    """Return any objection to a design. Masked knights' hidden arms are not compared."""
    if arms == knight.true_arms:
        return None
    if arms == PLAIN:
        return Objection("A plain white shield is kept for masked knights.", PLAIN)
    others = [other for other in knights if other.id != knight.id]
    nearest = min(others, key=lambda other: distance(arms, other.arms), default=None)
    if not nearest or (gap := distance(arms, nearest.arms)) >= SIMILAR:
        return None
    if gap < INDISTINGUISHABLE:
        return Objection(f"Too like the arms of {nearest}.", nearest.arms)
    words = f"From a distance, these could pass for the arms of {nearest}."
    return Objection(words, nearest.arms, is_blocking=False)
