"""Pair the knights of one pool, each of whom needs some number of matches (his slots)."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from random import Random

Pair = tuple[int, int]
Meetings = Mapping[int, Counter[int]]
"""This maps each knight to the number of times that he has met each foe."""

BYE = -1
"""A slot that stays empty is paired with this placeholder."""
REPEAT_COST = 10**9
BYE_COST = 10**4
"""A rematch costs 1, so an unfair bye is worse, and meeting twice in a day is worst."""
MAX_DRAWS = 12
PAIR_BUDGET = 1_500
"""A large pool gets fewer draws, so that all of them together hold about this many pairs."""
PARTNERS_TRIED = 60


def pair_off(
    slots: Mapping[int, int],
    met: Meetings,
    rng: Random,
    met_today: Meetings | None = None,
    may_repeat: bool = True,
) -> list[Pair]:
    """Fill as many slots as can be filled, by the best of a few draws.

    The best has the fewest pairs who meet twice in a day, then gives the bye to whoever has ridden
    most, and then has the fewest rematches. Unless `may_repeat`, no pair meets twice in a day,
    and slots stay empty instead.
    """
    today = met_today or {knight: Counter() for knight in slots}
    draws = []
    for _ in range(max(1, min(MAX_DRAWS, 2 * PAIR_BUDGET // sum(slots.values())))):
        draws.append(draw := _Draw(slots, met, today, rng))
        if not draw.cost:
            break
    pairs = [pair for pair in min(draws, key=lambda draw: draw.cost).pairs if BYE not in pair]
    return pairs if may_repeat else _without_repeats(pairs, slots, today)


class _Draw:
    """A greedy draw, which then swaps foes between pairs for as long as that lowers its cost."""

    def __init__(self, slots: Mapping[int, int], met: Meetings, today: Meetings, rng: Random):
        self.met, self.today, self.rng = met, today, rng
        totals = {knight: met[knight].total() + left for knight, left in slots.items()}
        most = max(totals.values())
        self.behind = {knight: most - total for knight, total in totals.items()}
        self.drawn: Counter[Pair] = Counter()
        self.pairs: list[Pair] = []
        self.cost = 0
        self._draw(dict(slots))
        while sum(self._improve(place) for place in range(len(self.pairs))):
            pass

    def _draw(self, slots: dict[int, int]) -> None:
        """Pair the knight with most slots left first, so that nobody is left over at the end."""
        total = sum(slots.values())
        while free := [knight for knight, left in slots.items() if left]:
            self.rng.shuffle(free)
            free.sort(key=lambda knight: -slots[knight])
            knight, *foes = free
            # A foe who holds half of the slots that are left must be in every pair from here on.
            needed = [foe for foe in foes if 2 * slots[foe] >= total - total % 2]
            foe = min(
                needed or foes, key=lambda foe: self._marginal_cost((knight, foe)), default=BYE
            )
            for rider in {knight, foe} - {BYE}:
                slots[rider] -= 1
                total -= 1
            self._add((knight, foe))
            self.pairs.append((knight, foe))

    def _marginal_cost(self, pair: Pair) -> int:
        low, high = sorted(pair)
        drawn = self.drawn[low, high]
        if low == BYE:
            return BYE_COST * (self.behind[high] + drawn)
        return REPEAT_COST * (self.today[low][high] + drawn) + self.met[low][high]

    def _add(self, pair: Pair) -> None:
        self.cost += self._marginal_cost(pair)
        self.drawn[min(pair), max(pair)] += 1

    def _remove(self, pair: Pair) -> None:
        self.drawn[min(pair), max(pair)] -= 1
        self.cost -= self._marginal_cost(pair)

    def _exchange(self, old: tuple[Pair, Pair], new: tuple[Pair, Pair]) -> None:
        for pair in old:
            self._remove(pair)
        for pair in new:
            self._add(pair)

    def _improve(self, place: int) -> bool:
        """Swap foes between this pair and another if that costs less, and say whether it did."""
        cost, (knight, foe) = self.cost, self.pairs[place]
        self._remove((knight, foe))
        is_faultless = self.cost == cost
        self._add((knight, foe))
        partners = 0 if is_faultless else min(PARTNERS_TRIED, len(self.pairs))
        for other in self.rng.sample(range(len(self.pairs)), partners):
            old = self.pairs[place], self.pairs[other]
            for one, two in (old[1], old[1][::-1]):
                if other == place or knight == one or foe == two:
                    continue
                self._exchange(old, new := ((knight, one), (foe, two)))
                if self.cost < cost:
                    self.pairs[place], self.pairs[other] = new
                    return True
                self._exchange(new, old)
        return False


def _without_repeats(pairs: list[Pair], slots: Mapping[int, int], today: Meetings) -> list[Pair]:
    """Drop each second meeting of the day, and give the slots to any pair who have not met."""
    left, kept = dict(slots), {}
    for knight, foe in (*pairs, *combinations(slots, 2)):
        pair = frozenset((knight, foe))
        if left[knight] and left[foe] and not today[knight][foe] and pair not in kept:
            kept[pair] = knight, foe
            left[knight] -= 1
            left[foe] -= 1
    return list(kept.values())
