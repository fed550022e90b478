"""Orders the seeds of a stage: who comes from the last one, and who is kept apart."""

from collections.abc import Collection, Sequence
from itertools import product

from lists.formats.elimination import lines
from lists.formats.round_robin import snake
from tourney.engine.settings import Format


def qualifiers(places: Sequence[int], takes: int) -> int:
    """Count those who go on, given their places in order. So do any level with the last of them."""
    return sum(place <= places[:takes][-1] for place in places)


def keep_apart(
    order: Sequence[int], players: Collection[int], format_: Format, pools: int
) -> list[int]:
    """Swap players' knights with the nearest other seeds, until they can meet no later."""
    seeds = dict(enumerate(order, start=1))
    if format_ is Format.ROUND_ROBIN:
        _even_out(seeds, players, snake(len(seeds), pools))
    elif format_.is_elimination:
        sections = [lines(len(seeds))]
        while (half := len(sections[0]) // 2) > 1:
            halves = [(section[:half], section[half:]) for section in sections]
            for both in halves:
                _even_out(seeds, players, [[n for n in one if n in seeds] for one in both])
            sections = [section for both in halves for section in both]
    return list(seeds.values())


def _even_out(seeds: dict[int, int], players: Collection[int], groups: list[list[int]]) -> None:
    def held(group: list[int]) -> list[int]:
        return [number for number in group if seeds[number] in players]

    while with_room := [group for group in groups if len(held(group)) < len(group)]:
        most, fewest = max(map(held, groups), key=len), min(with_room, key=lambda g: len(held(g)))
        if len(most) - len(held(fewest)) <= 1:
            return
        swaps = product(most, set(fewest).difference(held(fewest)))
        one, other = min(swaps, key=lambda swap: (abs(swap[0] - swap[1]), -swap[0], -swap[1]))
        seeds[one], seeds[other] = seeds[other], seeds[one]
