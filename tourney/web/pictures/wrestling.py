"""Lays out wrestling: two figures in their holds, the throw, and the falls that each has won."""

from dataclasses import dataclass

from knights.heraldry.liveries import liveries
from lists.systems.house.terms import Mark
from tourney.web.pictures.actors import Actor, Moment
from tourney.web.pictures.figures import FLOOR, Figure, Layout

MOST = 2
MOST_FALLS = 5
THROWS = {"rush": ("shoves", "floored"), "trip": ("sweeps", "tripped")}
THROWS |= {"heave": ("lifts", "hoisted")}
"""Each hold ends in a pose for the thrower and one for the thrown."""


@dataclass(slots=True)
class Wrestler(Figure):
    falls: tuple[bool, ...] = ()
    """There is one for each fall that wins the bout, which is true once he has it."""

    @property
    def head(self) -> str:
        """Take off his hat or hood, which would not last a bout."""
        return {"cap": "curls", "hood": "locks"}.get(head := super(Wrestler, self).head, head)

    @property
    def is_down(self) -> bool:
        return self.face == "dazed"


def lay_out(moment: Moment) -> Layout:
    first, last = moment.actors[0], moment.actors[-1]
    needed = moment.rule.end.points or max(first.standing.points, last.standing.points)
    falls = range(needed if needed <= MOST_FALLS else 0)
    dress = liveries(first.entrant.arms, last.entrant.arms)
    wrestlers: list[Figure] = [
        Wrestler(
            actor,
            -2.8 * facing,
            FLOOR,
            1.4,
            *_pose(actor, foe, moment.number),
            facing=facing,
            livery=livery,
            falls=tuple(fall < actor.standing.points for fall in falls),
        )
        for actor, foe, facing, livery in zip(
            moment.actors, (last, first), (1, -1), dress, strict=False
        )
    ]
    is_throw = any(one.actor.is_fresh and one.face in ("dazed", "aghast") for one in wrestlers)
    return Layout(wrestlers, 13.4, 5, ["whoosh", "thud"] * is_throw)


def _hold(actor: Actor, number: int) -> str:
    if actor.pick_key in THROWS:
        return actor.pick_key
    return list(THROWS)[(number if actor.pick is None else actor.pick) % len(THROWS)]


def _pose(actor: Actor, foe: Actor, number: int) -> tuple[str, str]:
    if _throws(actor, foe):
        return THROWS[_hold(actor, number)][0], "glad"
    if _throws(foe, actor):
        pose = THROWS[_hold(foe, number)][1]
        return pose, "dazed" if pose == "floored" else "aghast"
    if actor.is_winner:
        return "triumphant", "glad"
    if actor.standing.why_out:
        return "floored", "dazed"
    if foe.is_winner or foe.standing.why_out or not (actor.mark or foe.mark):
        return "crouched" if actor.pick is None else _hold(actor, number), "grim"
    return "locked", "grim"


def _throws(actor: Actor, foe: Actor) -> bool:
    """Say whether he alone had the better of it. Under some rules both can succeed or fail."""
    if actor.mark is foe.mark:
        return False
    return actor.mark is Mark.THROWS or (foe.mark is Mark.THROWN and not actor.mark)
