"""The format of challenges: anyone may meet anyone of his class, and most victories wins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple

from lists.formats.deciders import Decider, resolve_tie
from lists.formats.pairing import Meetings, Pair, pair_off

Slots = dict[int, int]
"""This maps each knight to the number of matches that he may still book."""

SMALLEST_POOL = 4
SPLITS_TRIED = 8


class Record(NamedTuple):
    wins: int
    losses: int
    cancelled: int
    """Fouls have cancelled this many victories. Each is counted among the losses."""


class Entrant(NamedTuple):
    id: int
    record: Record
    is_entered: bool = True
    is_disqualified: bool = False


class Placing(NamedTuple):
    place: int
    entrant: Entrant
    won_ride_off: bool


class Candidate(NamedTuple):
    """An entrant who is free to be paired for `slots` more matches within his `group`."""

    id: int
    group: str
    slots: int
    met: Counter[int]
    met_today: Counter[int]
    list_number: int = 0
    """This is the list that holds his unfinished matches, or 0 if he has none."""
    chooses_foes: bool = False


@dataclass(frozen=True)
class Pool:
    slots: Slots
    may_repeat: bool
    """A pair may meet twice in a day only if no other foe is to be had, even later on."""


@dataclass(frozen=True)
class Challenges:
    day: int = 1
    lists: int = 1
    deciders: Sequence[Decider] = ()

    def placings(self, entrants: Sequence[Entrant]) -> list[Placing]:
        """Rank the entrants of one class, the best first. Those who are level share a place."""
        tied = self.leaders(entrants) if self.deciders else []
        level = resolve_tie(tied, self.deciders).level
        victor = level[0] if len(level) == 1 < len(tied) else None

        def rank(entrant: Entrant) -> tuple[bool, int, bool]:
            return entrant.is_disqualified, -entrant.record.wins, entrant.id != victor

        ordered = sorted(entrants, key=lambda entrant: (rank(entrant), entrant.record.losses))
        ranks = list(map(rank, ordered))
        return [Placing(ranks.index(rank(one)) + 1, one, one.id == victor) for one in ordered]

    def leaders(self, entrants: Sequence[Entrant]) -> list[int]:
        wins = {one.id: one.record.wins for one in entrants if not one.is_disqualified}
        most = max(wins.values(), default=0)
        leaders = sorted(knight for knight in wins if wins[knight] == most)
        if len(leaders) > 1 and len(resolve_tie(leaders, self.deciders).level) == 1:
            return leaders
        # A knight who has withdrawn keeps what he has won, but concedes a tie that still stands.
        entered = {one.id for one in entrants if one.is_entered}
        return [knight for knight in leaders if knight in entered] or (leaders if most else [])

    def pairings(self, candidates: Sequence[Candidate], rng: Random) -> list[Pair]:
        met, today = _meetings(candidates)
        return [
            pair
            for pool in self.pools(candidates)
            for pair in pair_off(pool.slots, met, rng, today, pool.may_repeat)
        ]

    def pools(self, candidates: Sequence[Candidate]) -> list[Pool]:
        """Find each pool with a match to make. Foes are kept back for those who choose theirs."""
        met, today = _meetings(candidates)
        groups: dict[str, list[Candidate]] = {}
        for candidate in candidates:
            groups.setdefault(candidate.group, []).append(candidate)
        found = []
        for group in groups.values():
            drawn = {one.id: one.slots for one in group if not one.chooses_foes}
            for chooser in (one for one in group if one.chooses_foes):
                _reserve_foes(chooser.id, chooser.slots, [drawn], met, today)
            left = [one._replace(slots=drawn[one.id]) for one in group if drawn.get(one.id)]
            pools = self._split_by_list(left, len(candidates) / self.lists)
            _reserve_foes_across_lists(pools, met, today)
            for slots in ({knight: n for knight, n in pool.items() if n} for pool in pools):
                pool = Pool(slots, may_repeat=len(slots) == len(group))
                if any(pool.may_repeat or not today[k][foe] for k, foe in combinations(slots, 2)):
                    found.append(pool)
        return found

    def _split_by_list(self, group: list[Candidate], knights_per_list: float) -> list[Slots]:
        """Split a class too big for one list, anew each day, since nobody rides on two lists."""
        if self.lists == 1 or not group:
            return [{one.id: one.slots for one in group}]
        booked: dict[int, Slots] = {}
        for one in group:
            booked.setdefault(one.list_number, {})[one.id] = one.slots
        free = booked.pop(0, {})
        smallest = max(SMALLEST_POOL, *(1 + one.slots + one.met_today.total() for one in group))
        wanted = max(1, min(round(len(group) / knights_per_list), len(group) // smallest))
        starts = [*booked.values(), *({} for _ in range(wanted - len(booked)))]
        (met, _), rng = _meetings(group), Random(self.day)
        splits = (_split(starts, free, met, rng) for _ in range(SPLITS_TRIED))
        return min(splits, key=lambda pools: sum(_met_in(p, met[k]) for p in pools for k in p))


def _meetings(candidates: Sequence[Candidate]) -> tuple[Meetings, Meetings]:
    return {one.id: one.met for one in candidates}, {one.id: one.met_today for one in candidates}


def _reserve_foes(
    knight: int, count: int, pools: list[Slots], met: Meetings, today: Meetings
) -> None:
    """Hold back a slot of that many foes for a knight whom this draw cannot pair with them."""
    pool_of = {foe: pool for pool in pools for foe in pool if pool[foe] and not today[knight][foe]}
    foes = sorted(pool_of, key=lambda foe: (met[knight][foe], -pool_of[foe][foe]))
    for foe in foes[:count]:
        pool_of[foe][foe] -= 1


def _reserve_foes_across_lists(pools: list[Slots], met: Meetings, today: Meetings) -> None:
    """Reserve foes on other lists for each knight who has too few on his own."""
    short = {
        knight: count
        for pool in pools
        for knight, left in pool.items()
        if (count := left - len(pool) + 1 + sum(foe in pool for foe in today[knight])) > 0
    }
    for own in pools:
        others = [pool for pool in pools if pool is not own]
        for knight in [knight for knight in own if knight in short]:
            # Foes who are short of opponents themselves will have slots left anyway.
            waiting = sum(foe not in own and not today[knight][foe] for foe in short)
            _reserve_foes(knight, max(0, short[knight] - waiting), others, met, today)


def _met_in(pool: Slots, foes: Counter[int]) -> int:
    return sum(meetings for foe, meetings in foes.items() if foe in pool)


def _split(starts: list[Slots], free: Slots, met: Meetings, rng: Random) -> list[Slots]:
    """Deal the knights who are booked on no list into the pools, each to the smallest."""
    pools = [dict(pool) for pool in starts]
    for knight in rng.sample(list(free), len(free)):
        pool = min(pools, key=lambda pool: (len(pool), _met_in(pool, met[knight])))
        pool[knight] = free[knight]
    # Two pools with an odd number of slots would each need a bye, so a knight changes pools.
    odd = sorted((pool for pool in pools if sum(pool.values()) % 2), key=len)
    for smaller, larger in zip(odd[::2], odd[1::2], strict=False):
        for knight in [knight for knight in larger if free.get(knight, 0) % 2][:1]:
            smaller[knight] = larger.pop(knight)
    return pools
