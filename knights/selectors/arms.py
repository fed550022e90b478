"""Whether a coat of arms is too like another knight's."""

from collections.abc import Iterable
from dataclasses import dataclass

from knights.heraldry import PLAIN, Arms
from knights.heraldry.likeness import MISTAKEN, SIMILAR, distance
from knights.selectors.knights import KnightState


@dataclass(frozen=True)
class Objection:
    words: str
    arms: Arms
    is_final: bool


def objection(arms: Arms, knight: KnightState, field: Iterable[KnightState]) -> Objection | None:
    """What the heralds say against a design. They compare it only with arms that are on show."""
    if arms == knight.true_arms:
        return None
    if arms == PLAIN:
        return Objection("A plain white shield is kept for masked knights.", PLAIN, is_final=True)
    others = [other for other in field if other.id != knight.id]
    rival = min(others, key=lambda other: distance(arms, other.arms), default=None)
    if not rival or (apart := distance(arms, rival.arms)) >= SIMILAR:
        return None
    if apart < MISTAKEN:
        return Objection(f"Too like the arms of {rival}.", rival.arms, is_final=True)
    words = f"From across the room, these could pass for the arms of {rival}."
    return Objection(words, rival.arms, is_final=False)
