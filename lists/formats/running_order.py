"""Order a day's matches: renowned knights open, the rest follow, and the most renowned close."""

from dataclasses import dataclass

MAX_BACKTRACKS = 5_000


@dataclass(frozen=True, slots=True)
class QueueEntry:
    match: int
    knights: frozenset[int]
    renown: int
    has_a_player: bool


def arrange(entries: list[QueueEntry], just_rode: frozenset[int] = frozenset()) -> list[int]:
    """Return match ids in order, spreading players' matches and avoiding back-to-back rides."""
    if not entries:
        return []
    *rest, headliner = sorted(entries, key=lambda entry: entry.renown)
    openers = (len(rest) + 4) // 5
    lesser, fine = rest[: len(rest) - openers], rest[len(rest) - openers :]
    order = [*_spread_players(fine[::-1] + lesser), headliner]
    return [entry.match for entry in _avoid_back_to_back(order, just_rode)]


def _spread_players(order: list[QueueEntry]) -> list[QueueEntry]:
    players = [entry for entry in order[1:] if entry.has_a_player]
    others = [entry for entry in order[1:] if not entry.has_a_player]
    places = {
        e: (n + 1) / (len(group) + 1) for group in (players, others) for n, e in enumerate(group)
    }
    return order[:1] + sorted(places, key=places.__getitem__)


def _avoid_back_to_back(wanted: list[QueueEntry], just_rode: frozenset[int]) -> list[QueueEntry]:
    """Reorder from the last match backwards, taking the nearest that shares no rider with the next.

    After `MAX_BACKTRACKS` dead ends, a knight may ride twice in a row.
    """
    *left, last = wanted
    placed, backtracks = [last], 0
    taken_from: list[int] = []
    start = len(left) - 1
    while left:
        busy = placed[-1].knights | (just_rode if len(left) == 1 else frozenset())
        free = next((n for n in range(start, -1, -1) if not left[n].knights & busy), None)
        if free is None and taken_from and backtracks < MAX_BACKTRACKS:
            backtracks += 1
            start = taken_from[-1] - 1
            left.insert(taken_from.pop(), placed.pop())
        elif free is None and start < len(left) - 1:
            backtracks, start = MAX_BACKTRACKS, len(left) - 1
        else:
            taken_from.append(len(left) - 1 if free is None else free)
            placed.append(left.pop(taken_from[-1]))
            start = len(left) - 1
    return placed[::-1]
