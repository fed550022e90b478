"""The score of a melee, its champions, and the lesser knights who deserve a word."""

from collections import Counter
from collections.abc import Collection
from statistics import median

from melee.rules.fighters import Fighters, on_the_field
from tourney.engine.prompts import Side


def captured_renown(fighters: Fighters) -> Counter[int]:
    """By captor. His captures stand even if he is taken afterwards."""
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
    return _best({k: renown for k, renown in captured_renown(fighters).items() if k not in barred})


def acknowledged(fighters: Fighters, barred: Collection[int] = ()) -> list[int]:
    """Of the less renowned half, those with the most assists and guards."""
    middling = median(fighter.renown for fighter in fighters.values())
    left_out = {*barred, *champions(fighters, barred)}
    lesser = (f for f in fighters.values() if f.renown <= middling and f.id not in left_out)
    return _best({f.id: f.assists + f.guards for f in lesser if f.assists + f.guards})


def _best(points: dict[int, int]) -> list[int]:
    most = max(points.values(), default=0)
    return sorted(knight for knight in points if points[knight] == most)
