"""Finds the mark to draw for a cast, even under a rule that names none of its picture's marks."""

from math import ceil

from lists.systems.house.schema import Roll, Rule
from lists.systems.house.steps import Cast
from lists.systems.house.terms import MARKS, Maker, Mark, Picture, Whose

LADDERS: dict[Picture, tuple[Mark, ...]] = {
    picture: tuple(map(Mark, marks.split()))
    for picture, marks in {
        Picture.ARCHERY: "miss white black blue red gold",
        Picture.WRESTLING: "thrown throws",
        Picture.RINGS: "miss large middle small",
        Picture.RACE: "stumbles steady steady surges",
        Picture.SONG: "silence applause applause cheers",
        Picture.DRINKING: "sways drinks",
    }.items()
}
"""These stand in for a missing mark, from the worst result to the best."""

PLAIN_SUCCESS = 0.6


def drawn_rolls(rule: Rule, picture: Picture) -> set[str]:
    """Return the keys of the rolls that the figures act out: those with marks, or else all."""
    rolls = [roll for roll in rule.rolls if roll.made_by is not Maker.ROOM] or list(rule.rolls)
    marked = [roll for roll in rolls if any(o.mark in MARKS[picture] for o in roll.outcomes)]
    return {roll.key for roll in marked or rolls}


def mark_of(cast: Cast, roll: Roll, picture: Picture) -> Mark:
    if cast.outcome.mark and cast.outcome.mark in MARKS[picture]:
        return cast.outcome.mark
    ladder = LADDERS[picture]
    return ladder[ceil(_merit(cast, roll) * (len(ladder) - 1))]


def _merit(cast: Cast, roll: Roll) -> float:
    """Rate a cast from 0 to 1, by its share of the most points that the roll can give."""
    outcome = cast.outcome
    if Whose.OWN in (outcome.out, outcome.falls) or outcome.foul:
        return 0
    if Whose.FOE in (outcome.out, outcome.falls):
        return 1
    if cast.points > 0:
        most = max(other.points.number for other in roll.outcomes)
        return min(1, cast.points / most) if most > 0 else PLAIN_SUCCESS
    return PLAIN_SUCCESS if cast.is_success else 0
