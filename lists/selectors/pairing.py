"""Split the knights into pools and pair them, for the DM's automatic pairing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from knights.selectors.knights import KnightState
from lists.formats.pairing import Meetings, Pair, pair_off
from lists.selectors import eligibility
from lists.selectors.state import Kind, TournamentState

Slots = dict[int, int]
"""This maps each knight to the number of matches that he may still book."""

SMALLEST_POOL = 4
SPLITS_TRIED = 8
DEFAULT_SLOTS = 1
"""With no cap, or on a practice day, each knight is paired for this many matches a day."""


@dataclass(frozen=True)
class Pool:
    """Knights who can be paired with each other, and the slots that each has to fill."""

    slots: Slots
    may_repeat: bool
    """A pair may meet twice in a day only if no other foe is to be had, even later on."""


def open_slots(state: TournamentState, players: bool = False) -> list[Pool]:
    """Find each pool with a match to make.

    Unless `players`, their knights are left out, and foes are kept for them to challenge.
    """
    groups: dict[str, Slots] = {}
    for knight in state.knights.values():
        if left := _slots(state, knight):
            mixed = state.settings.one_off or state.kind_for(knight) == Kind.HEAT
            groups.setdefault("" if mixed else knight.jousting_class, {})[knight.id] = left
    knights_per_list = sum(map(len, groups.values())) / state.settings.lists
    found = []
    for group in groups.values():
        met, today = _meetings(state, group), _meetings_today(state, group)
        drawn = {k: left for k, left in group.items() if players or not state.knights[k].is_played}
        for player in [knight for knight in group if knight not in drawn]:
            _reserve_foes(player, group[player], [drawn], met, today)
        pools = _pools(state, _with_slots(drawn), met, today, knights_per_list)
        _reserve_foes_across_lists(pools, met, today)
        for slots in map(_with_slots, pools):
            pool = Pool(slots, may_repeat=len(slots) == len(group))
            if any(pool.may_repeat or not today[k][foe] for k, foe in combinations(slots, 2)):
                found.append(pool)
    return found


def players_open_slots(state: TournamentState) -> list[tuple[KnightState, int]]:
    """Find the players' knights who could be paired, with the slots that each has left."""
    played = [k for k in state.knights.values() if k.is_played and _slots(state, k)]
    pools = open_slots(state, players=True) if played else []
    slots = {k: left for pool in pools for k, left in pool.slots.items()}
    return [(knight, slots[knight.id]) for knight in played if knight.id in slots]


def pairings(state: TournamentState, rng: Random, players: bool = False) -> list[Pair]:
    pairs = []
    for pool in open_slots(state, players):
        met, today = _meetings(state, pool.slots), _meetings_today(state, pool.slots)
        pairs += pair_off(pool.slots, met, rng, today, pool.may_repeat)
    return pairs


def _slots(state: TournamentState, knight: KnightState) -> int:
    if eligibility.is_resting(state, knight) or eligibility.why_unavailable(state, knight):
        return 0
    slots = eligibility.slots_left(state, knight)
    if slots is None or state.scope.is_practice:
        slots = DEFAULT_SLOTS - len(list(_foes_today(state, knight.id)))
    return max(0, slots)


def _foes_today(state: TournamentState, knight: int) -> Iterator[int]:
    matches = state.matches_of(state.knights[knight], beside=False)
    return (match.foe_of(knight) for match in matches if match.day == state.scope.today.number)


def _meetings_today(state: TournamentState, slots: Slots) -> Meetings:
    return {knight: Counter(_foes_today(state, knight)) for knight in slots}


def _meetings(state: TournamentState, slots: Slots) -> Meetings:
    return {k: Counter(j.foe_of(k) for j in state.jousts(state.knights[k])) for k in slots}


def _with_slots(slots: Slots) -> Slots:
    return {knight: left for knight, left in slots.items() if left}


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


def _pools(
    state: TournamentState, slots: Slots, met: Meetings, today: Meetings, knights_per_list: float
) -> list[Slots]:
    """Split a class too big for one list, anew each day, since nobody rides on two lists."""
    if state.settings.lists == 1 or not slots:
        return [slots]
    booked: dict[int, Slots] = {}
    for knight, left in slots.items():
        booked.setdefault(state.list_of(state.knights[knight]), {})[knight] = left
    free = booked.pop(0, {})
    smallest = max(SMALLEST_POOL, *(1 + left + today[k].total() for k, left in slots.items()))
    wanted = max(1, min(round(len(slots) / knights_per_list), len(slots) // smallest))
    starts = [*booked.values(), *({} for _ in range(wanted - len(booked)))]
    rng = Random(state.scope.today.number)
    splits = (_split(starts, free, met, rng) for _ in range(SPLITS_TRIED))
    return min(splits, key=lambda pools: sum(_met_in(p, met[k]) for p in pools for k in p))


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
