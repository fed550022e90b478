"""Lays out the rings: each rider gallops at a gallows of his own, with three rings on it."""

from dataclasses import dataclass
from math import ceil

from lists.systems.house.terms import Mark
from tourney.web.pictures.actors import Actor, Moment
from tourney.web.pictures.figures import FLOOR, Figure, Layout, spread

MOST = 6
MOST_TROPHIES = 4
IN_A_ROW = 3
SIZES = (Mark.LARGE, Mark.MIDDLE, Mark.SMALL)


@dataclass(slots=True)
class Rider(Figure):
    aim: Mark | None = None
    trophies: tuple[Mark, ...] = ()
    """These are the rings that he took in earlier rounds."""

    @property
    def result(self) -> str:
        return "taken" if self.actor.mark in SIZES else self.actor.mark or ""


@dataclass(slots=True)
class Course(Layout):
    distance: float = 0
    """This is 0 for the first leg's rings, and 1 for the last and smallest."""
    sizes: tuple[Mark, ...] = SIZES


def lay_out(moment: Moment) -> Course:
    actors = moment.actors
    rows = [actors]
    if len(actors) > IN_A_ROW:
        rows = [actors[: ceil(len(actors) / 2)], actors[ceil(len(actors) / 2) :]]
    scale, room = (1.15, 8.6) if len(actors) < IN_A_ROW else (0.8, 5.7)
    levels = [FLOOR]
    if len(rows) > 1:
        scale, room, levels = 0.63, 5.3, [FLOOR - 3.7, FLOOR]
    riders: list[Figure] = [
        Rider(
            actor,
            x,
            y,
            scale,
            *_pose(actor),
            aim=_aim(actor),
            trophies=_trophies(actor, moment.number),
        )
        for row, y in zip(rows, levels, strict=True)
        for actor, x in zip(row, spread(len(row), room), strict=True)
    ]
    marks = {actor.mark for actor in actors if actor.is_fresh}
    sounds = ["hooves"] * bool(marks) + ["chime"] * bool(marks.intersection(SIZES))
    height = 7.9 if len(rows) > 1 else 1.4 + 4.7 * scale
    return Course(riders, room * len(rows[0]) + 0.3, room, sounds, height, moment.distance)


def _aim(actor: Actor) -> Mark | None:
    if actor.mark in SIZES:
        return actor.mark
    if actor.pick_key in SIZES:
        return Mark(actor.pick_key)
    if actor.pick is not None:
        return SIZES[actor.pick % len(SIZES)]
    return Mark.MIDDLE if actor.mark else None


def _pose(actor: Actor) -> tuple[str, str]:
    if actor.mark:
        return "tilting", "glad" if actor.mark in SIZES else "aghast"
    if actor.is_gone:
        return "halted", "glum"
    return ("halted", "calm") if actor.pick is None else ("aiming", "grim")


def _trophies(actor: Actor, number: int) -> tuple[Mark, ...]:
    taken = [one.mark for one in actor.attempts if one.mark in SIZES and one.number < number]
    return tuple(taken[-MOST_TROPHIES:])
