"""Tests how a day's matches are ordered."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from lists.formats.pairing import pair_off
from lists.formats.running_order import QueueEntry, arrange


def apart(count, players=()):
    """Make matches that share no knight, each ranked above the last."""
    return [QueueEntry(n, frozenset({2 * n, 2 * n + 1}), n, n in players) for n in range(count)]


def test_fine_knights_open_the_lesser_follow_and_the_finest_close():
    assert arrange(apart(8)) == [6, 5, 0, 1, 2, 3, 4, 7]


def test_players_matches_are_spread_out():
    order = arrange(apart(17, players={0, 1, 2}))
    assert [order.index(match) for match in (0, 1, 2)] == [4, 8, 12]


@pytest.mark.parametrize("seed", range(20))
def test_nobody_rides_twice_running_where_it_can_be_helped(seed):
    rng, billings = Random(seed), []
    for first in (0, 6, 12):
        slots = dict.fromkeys(range(first, first + 6), 3)
        for pair in pair_off(slots, {k: Counter() for k in slots}, rng):
            billings.append(QueueEntry(len(billings), frozenset(pair), sum(pair), 7 in pair))
    order = [billings[match].knights for match in arrange(billings, frozenset({16, 17}))]
    assert len(order) == 27
    assert not any(one & other for one, other in pairwise([{16, 17}, *order]))


def test_where_it_cannot_be_helped_every_match_still_has_a_place():
    billings = [
        QueueEntry(n, frozenset(pair), 0, False) for n, pair in enumerate(combinations(range(3), 2))
    ]
    assert sorted(arrange(billings)) == [0, 1, 2]


def test_a_day_with_no_matches_has_no_order():
    assert arrange([]) == []
