"""A knight takes arms of his player's own design."""

from collections.abc import Iterable
from dataclasses import dataclass

from knights.actions.roster import new_revision
from knights.arrivals import Arrival
from knights.cards import Card, cards, pick
from knights.heraldry import PLAIN, Arms
from knights.heraldry.likeness import MISTAKEN, SIMILAR, distance
from tourney.core.acts import Act, action
from tourney.core.refusals import AlreadyDone, Forbidden, Impossible, Refused
from tourney.core.sight import Sight


@dataclass(frozen=True)
class Objection:
    words: str
    arms: Arms
    is_final: bool


def objection(arms: Arms, knight: Card, field: Iterable[Card]) -> Objection | None:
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


def require_leave_to_design(act: Act, knight: int) -> dict[int, Card]:
    """Gives the knights as the designer may know them."""
    act.require_seat(knight)
    if act.actor.is_dm:
        return cards(act.sight)
    known = cards(Sight.of_the_room(act.tournament))
    if not pick(known, knight).is_player:
        raise Forbidden("A lent knight keeps his own arms.")
    if not act.customs.own_arms:
        raise Refused("At this tournament the heralds grant all arms.")
    return known


@action
def assume_arms(act: Act, *, knight: int, arms: Arms) -> None:
    known, field = require_leave_to_design(act, knight), cards(act.sight)
    who = pick(field, knight)
    if arms == who.true_arms:
        raise AlreadyDone
    if (found := objection(arms, who, known.values())) and found.is_final:
        raise Impossible(found.words)
    if any(other.true_arms == arms for other in field.values()):
        raise Impossible("The heralds have those very arms on their roll already.")
    act.record(f"{who} takes new arms: {arms.blazon}.")
    act.write(new_revision(knight, Arrival.of(who), arms))
