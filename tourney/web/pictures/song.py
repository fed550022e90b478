"""Lays out song: singers under a gallery that answers each, and judges who weigh the best."""

from dataclasses import dataclass
from typing import NamedTuple

from lists.systems.house.terms import MARKS, Mark, Picture
from tourney.web.pictures.actors import Actor, Moment
from tourney.web.pictures.figures import FEW, FLOOR, Figure, Layout, spread

MOST = 5
MOST_HEARTS = 3
BENCH = 4.4
SINGERS = {
    Mark.JEERS: ("cringing", "aghast"),
    Mark.SILENCE: ("faltering", "glum"),
    Mark.APPLAUSE: ("singing", "singing"),
    Mark.CHEERS: ("soaring", "singing"),
}
JUDGES = {
    Mark.JEERS: ("pained", "aghast"),
    Mark.SILENCE: ("dozing", "asleep"),
    Mark.APPLAUSE: ("clapping", "calm"),
    Mark.CHEERS: ("hailing", "glad"),
}


class Judge(NamedTuple):
    head: str
    pose: str
    face: str


@dataclass(slots=True)
class Singer(Figure):
    is_best: bool = False
    """The light is on him, and the judges answer his song."""

    @property
    def hearts(self) -> range:
        return range(min(self.actor.votes, MOST_HEARTS))


@dataclass(slots=True)
class Hall(Layout):
    judges: tuple[Judge, ...] = ()
    bench: float = 0
    """This is the middle of the judges' table. At 0 it is on a gallery, over the crowd."""


def lay_out(moment: Moment) -> Hall:
    actors = moment.actors
    room, beside = (3, BENCH) if len(actors) <= FEW else (14.5 / len(actors), 0)
    best = max(actors, key=lambda actor: (actor.is_winner, _merit(actor), actor is moment.lead))
    singers: list[Figure] = [
        Singer(actor, x, FLOOR, 1.05, *_pose(actor), is_best=actor is best and bool(best.mark))
        for actor, x in zip(actors, spread(len(actors), room, -beside / 2), strict=True)
    ]
    manner = JUDGES[best.mark] if best.mark else ("listening", "calm")
    judges = tuple(Judge(head, *manner) for head in ("elder", "braid", "hood"))
    answer = "applause" if best.mark in (Mark.APPLAUSE, Mark.CHEERS) else "groan"
    sounds = ["lute", answer] * any(actor.is_fresh for actor in actors)
    stage = room * len(actors)
    height, bench = (7.2, stage / 2) if beside else (10.7, 0)
    return Hall(singers, stage + beside + 0.3, room, sounds, height, judges, bench)


def _merit(actor: Actor) -> int:
    return MARKS[Picture.SONG].index(actor.mark) if actor.mark else -1


def _pose(actor: Actor) -> tuple[str, str]:
    if actor.is_winner:
        return "soaring", "glad"
    if actor.mark:
        return SINGERS[actor.mark]
    return ("faltering", "glum") if actor.standing.why_out else ("tuning", "calm")
