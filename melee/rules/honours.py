"""Picks the melee's champions and its honourable mentions."""

from collections import Counter
from collections.abc import Collection
from statistics import median

from melee.rules.field import Field


def champions(field: Field, barred: Collection[int] = ()) -> list[int]:
    """Return who captured the most renown. Captures count even if the captor is later taken."""
    renown: Counter[int] = Counter()
    for fighter in field:
        if fighter.captor and fighter.captor not in barred:
            renown[fighter.captor] += fighter.renown
    return _top_scorers(renown)


def acknowledged(field: Field, barred: Collection[int] = ()) -> list[int]:
    """Return the knights with the most assists and guards among the less renowned half."""
    assists = Counter(k for f in field if f.captor for k in f.wounded_by if k != f.captor)
    median_renown = median(fighter.renown for fighter in field)
    left_out = {*barred, *champions(field, barred)}
    lesser = (f for f in field if f.renown <= median_renown and f.id not in left_out)
    return _top_scorers(+Counter({f.id: assists[f.id] + f.guards for f in lesser}))


def _top_scorers(points: dict[int, int]) -> list[int]:
    most = max(points.values(), default=0)
    return sorted(knight for knight in points if points[knight] == most)
