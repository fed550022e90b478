"""Tests the placings and pairings of the format of challenges, without a database."""

from collections import Counter
from random import Random

from lists.formats.challenges import Candidate, Challenges, Entrant, Record
from lists.formats.deciders import Decider

TWO_BEAT_ONE = [Decider(1, frozenset({1, 2}), is_over=True, winner=2)]


def entrant(knight, wins, losses=0, **status):
    return Entrant(knight, Record(wins, losses, 0), **status)


def candidate(knight, slots=1, group="", today=(), **more):
    return Candidate(knight, group, slots, Counter(today), Counter(today), **more)


def places(entrants, deciders=()):
    placings = Challenges(deciders=deciders).placings(entrants)
    return [(placing.place, placing.entrant.id) for placing in placings]


def pairs(candidates, lists=1):
    return sorted(sorted(pair) for pair in Challenges(lists=lists).pairings(candidates, Random(1)))


def pools(candidates, lists):
    return [set(pool.slots) for pool in Challenges(lists=lists).pools(candidates)]


def test_most_victories_lead_and_equals_share_a_place_with_the_fewest_losses_first():
    assert places([entrant(1, 1), entrant(2, 2, 1), entrant(3, 2)]) == [(1, 3), (1, 2), (3, 1)]


def test_the_disqualified_come_last():
    assert places([entrant(1, 5, is_disqualified=True), entrant(2, 0)]) == [(1, 2), (2, 1)]


def test_a_decider_parts_the_leaders():
    placings = Challenges(deciders=TWO_BEAT_ONE).placings([entrant(1, 2), entrant(2, 2)])
    assert [(p.place, p.entrant.id, p.won_ride_off) for p in placings] == [
        (1, 2, True),
        (2, 1, False),
    ]


def test_a_knight_who_withdraws_concedes_a_tie_unless_he_has_won_it():
    level = [entrant(1, 2), entrant(2, 2, is_entered=False)]
    assert Challenges().leaders(level) == [1]
    assert Challenges(deciders=TWO_BEAT_ONE).leaders(level) == [1, 2]


def test_a_knight_who_withdraws_leads_only_if_he_has_a_victory():
    assert Challenges().leaders([entrant(1, 1, is_entered=False)]) == [1]
    assert Challenges().leaders([entrant(1, 0, is_entered=False)]) == []


def test_knights_are_paired_within_their_group():
    groups = {1: "low", 2: "high", 3: "low", 4: "high", 5: "alone"}
    assert pairs([candidate(k, group=group) for k, group in groups.items()]) == [[1, 3], [2, 4]]


def test_a_foe_is_kept_for_a_knight_who_chooses_his_own():
    chooser = candidate(1, today=[2, 3], chooses_foes=True)
    assert pairs([chooser, *map(candidate, (2, 3, 4))]) == [[2, 3]]


def test_a_large_group_is_split_between_the_lists_so_that_nobody_needs_a_bye():
    split = pools([candidate(knight) for knight in range(1, 11)], lists=2)
    assert sorted(map(len, split)) == [4, 6]


def test_knights_stay_on_the_list_where_they_are_booked():
    booked = [candidate(k, list_number=1 + k % 2) for k in (1, 2, 3, 4)]
    assert pools(booked, lists=2) == [{1, 3}, {2, 4}]


def test_a_foe_on_another_list_is_kept_for_a_knight_who_has_none_on_his_own():
    others = [candidate(k, list_number=2) for k in (2, 3, 4)]
    assert pools([candidate(1, list_number=1), *others], lists=2) == [{3, 4}]
