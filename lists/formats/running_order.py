"""The order of a day: fine knights open, the lesser follow, and the finest close."""

from dataclasses import dataclass

MAX_RETREATS = 5_000


@dataclass(frozen=True, slots=True)
class Billing:
    match: int
    knights: frozenset[int]
    renown: int
    has_a_player: bool


def arrange(billings: list[Billing], just_rode: frozenset[int] = frozenset()) -> list[int]:
    """Also spreads the players' matches, and rests every horse between two where it can."""
    if not billings:
        return []
    *rest, finest = sorted(billings, key=lambda billing: billing.renown)
    openers = (len(rest) + 4) // 5
    lesser, fine = rest[: len(rest) - openers], rest[len(rest) - openers :]
    order = [*_spread(fine[::-1] + lesser), finest]
    return [billing.match for billing in _rested(order, just_rode)]


def _spread(order: list[Billing]) -> list[Billing]:
    """The first keeps its place, and the players' matches fall evenly among the others."""
    players = [billing for billing in order[1:] if billing.has_a_player]
    others = [billing for billing in order[1:] if not billing.has_a_player]
    places = {
        b: (n + 1) / (len(group) + 1) for group in (players, others) for n, b in enumerate(group)
    }
    return order[:1] + sorted(places, key=places.__getitem__)


def _rested(wanted: list[Billing], just_rode: frozenset[int]) -> list[Billing]:
    """Built back from the last match, taking each time the nearest that shares no rider with it.

    A dead end is backed out of a few times, and after that the clash is accepted.
    """
    *left, last = wanted
    placed, retreats = [last], 0
    taken_from: list[int] = []
    start = len(left) - 1
    while left:
        busy = placed[-1].knights | (just_rode if len(left) == 1 else frozenset())
        free = next((n for n in range(start, -1, -1) if not left[n].knights & busy), None)
        if free is None and taken_from and retreats < MAX_RETREATS:
            retreats += 1
            start = taken_from[-1] - 1
            left.insert(taken_from.pop(), placed.pop())
        elif free is None and start < len(left) - 1:
            retreats, start = MAX_RETREATS, len(left) - 1
        else:
            taken_from.append(len(left) - 1 if free is None else free)
            placed.append(left.pop(taken_from[-1]))
            start = len(left) - 1
    return placed[::-1]
