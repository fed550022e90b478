"""Tests how knights are paired for a day."""

from collections import Counter
from random import Random

import pytest

from lists.formats.pairing import pair_off


def meetings(knights, pairs=()):
    met = {knight: Counter() for knight in knights}
    for one, other in pairs:
        met[one][other] += 1
        met[other][one] += 1
    return met


def unordered(pairs):
    return sorted(tuple(sorted(pair)) for pair in pairs)


def test_a_bye_rotates():
    ridden, byes = [], []
    for day in range(5):
        pairs = pair_off(dict.fromkeys(range(5), 1), meetings(range(5), ridden), Random(day))
        ridden += pairs
        byes += set(range(5)).difference(*pairs)
    assert sorted(byes) == list(range(5))


@pytest.mark.parametrize("count", range(4, 14))
@pytest.mark.parametrize(("cap", "days"), [(1, 9), (3, 3)])
def test_every_day_is_full_and_fair_and_no_pair_meets_twice_in_it(count, cap, days):
    knights, ridden, rng = range(count), [], Random(count)
    for _ in range(days):
        pairs = pair_off(dict.fromkeys(knights, cap), meetings(knights, ridden), rng)
        assert len(set(unordered(pairs))) == len(pairs) == count * cap // 2
        ridden += pairs
        totals = [foes.total() for foes in meetings(knights, ridden).values()]
        assert max(totals) - min(totals) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_an_old_rival_comes_before_one_met_today(seed):
    today = meetings(range(4), [(0, 1)])
    ever = meetings(range(4), [(0, 1), *[(0, 2), (0, 3)] * 3])
    assert (0, 1) not in unordered(pair_off(dict.fromkeys(ever, 1), ever, Random(seed), today))


@pytest.mark.parametrize("seed", range(5))
def test_a_latecomer_is_not_left_over_while_the_others_use_each_other_up(seed):
    slots = {0: 3, 1: 1, 2: 1, 3: 1}
    pairs = pair_off(slots, meetings(slots, [(0, 1), (0, 2), (0, 3)]), Random(seed))
    assert unordered(pairs) == [(0, 1), (0, 2), (0, 3)]


def test_two_knights_alone_meet_again_only_if_they_may():
    slots = {0: 3, 1: 2}
    assert unordered(pair_off(slots, meetings(slots), Random(1))) == [(0, 1), (0, 1)]
    assert unordered(pair_off(slots, meetings(slots), Random(1), may_repeat=False)) == [(0, 1)]


def test_slots_that_a_repeat_would_have_taken_go_to_a_fresh_pair():
    slots = {0: 2, 1: 1, 2: 1}
    today = meetings(slots, [(0, 1), (0, 2)])
    assert pair_off(slots, today, Random(1), today, may_repeat=False) == [(1, 2)]
