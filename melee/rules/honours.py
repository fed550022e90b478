"""Scores the melee and picks its champions and its honourable mentions."""

from collections import Counter
from collections.abc import Collection
from statistics import median

from lists.systems.sides import Side
from melee.rules.fighters import Fighters, on_the_field


def captured_renown(fighters: Fighters) -> Counter[int]:
    """Total the captives' renown by captor. Captures count even if the captor is later taken."""
    renown: Counter[int] = Counter()
    for fighter in fighters.values():
        if fighter.captor:
            renown[fighter.captor] += fighter.renown
    return renown


def scores(fighters: Fighters) -> list[int]:
    return [
        sum(f.renown for f in fighters.values() if f.captor and f.side is side.foe) for side in Side
    ]


def winner(fighters: Fighters) -> Side | None:
    red, blue = scores(fighters)
    return None if red == blue else Side(blue > red)


def is_decided(fighters: Fighters) -> bool:
    return not all(on_the_field(fighters, side) for side in Side)


def champions(fighters: Fighters, barred: Collection[int] = ()) -> list[int]:
    renown = captured_renown(fighters)
    return _top_scorers({knight: renown[knight] for knight in renown if knight not in barred})


def acknowledged(fighters: Fighters, barred: Collection[int] = ()) -> list[int]:
    """Return the knights with the most assists and guards among the less renowned half."""
    median_renown = median(fighter.renown for fighter in fighters.values())
    left_out = {*barred, *champions(fighters, barred)}
    lesser = (f for f in fighters.values() if f.renown <= median_renown and f.id not in left_out)
    return _top_scorers({f.id: f.assists + f.guards for f in lesser if f.assists + f.guards})


def _top_scorers(points: dict[int, int]) -> list[int]:
    most = max(points.values(), default=0)
    return sorted(knight for knight in points if points[knight] == most)
