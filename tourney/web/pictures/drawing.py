"""Puts a picture together from the actors who matter and the layout that the rule names."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lists.systems.house.schema import Rule
from lists.systems.house.standings import State
from lists.systems.house.steps import Step
from lists.systems.house.terms import Picture
from tourney.web.pictures import archery, drinking, race, rings, song, wrestling
from tourney.web.pictures.actors import Contestant, Moment, choose, read_actors
from tourney.web.pictures.figures import Layout

SECONDS = 2.0
USUAL = 4
"""A field too large to show whole is shown by this many, unless there are more players."""

LAYOUTS: dict[Picture, tuple[Callable[[Moment], Layout], int]] = {
    Picture.ARCHERY: (archery.lay_out, archery.MOST),
    Picture.WRESTLING: (wrestling.lay_out, wrestling.MOST),
    Picture.RINGS: (rings.lay_out, rings.MOST),
    Picture.RACE: (race.lay_out, race.MOST),
    Picture.SONG: (song.lay_out, song.MOST),
    Picture.DRINKING: (drinking.lay_out, drinking.MOST),
}
"""Each picture has a layout, and a limit on the figures that it shows."""


@dataclass(frozen=True, slots=True)
class Drawing:
    kind: Picture
    key: str
    beat: int
    """This counts the steps. An element whose id holds it is new, so its animation starts again."""
    layout: Layout
    unseen: int
    """This counts the entrants who are still in, but for whom there is no room."""

    @property
    def template(self) -> str:
        return f"web/pictures/{self.kind}.html"

    @property
    def sounds(self) -> list[str]:
        return self.layout.sounds


def draw(
    rule: Rule,
    entrants: Sequence[Contestant],
    steps: Sequence[Step],
    end: State | None = None,
    *,
    focus: int | None = None,
    most: int | None = None,
    key: str = "picture",
) -> Drawing:
    """Draw a contest as the last of `steps` left it, or before it starts if there are none.

    `end` is the state after that step's round, once the round is over. It shows who was cut and
    who has won. The slot `focus` is always shown, as on his own phone, where `most=3` makes the
    figures larger. `key` starts every id, so two pictures on one page need different keys.
    """
    kind = rule.picture if rule.picture in LAYOUTS else Picture.RINGS
    lay_out, limit = LAYOUTS[kind]
    actors = read_actors(rule, kind, entrants, steps, end)
    if not most and len(actors) > limit and kind is not Picture.RACE:
        most = max(USUAL, sum(entrant.is_player for entrant in entrants) + 1)
    shown = choose(actors, max(2, min(limit, most or limit)), focus)
    in_order = sorted(shown, key=lambda actor: actor.slot)
    number = steps[-1].number if steps else 1
    layout = lay_out(Moment(rule, number, in_order, shown[0], bool(end and end.ending)))
    unseen = sum(not actor.is_gone for actor in actors) - sum(not actor.is_gone for actor in shown)
    return Drawing(kind, key, len(steps), layout, unseen)
