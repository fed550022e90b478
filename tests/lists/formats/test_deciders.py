"""Tests the deciding matches that break a tie."""

from lists.formats.deciders import Decider, TieBreak, resolve_tie

ODO, MAUD, IVO = THREE = [1, 2, 3]


def beat(winner, loser, cycle=1):
    return Decider(cycle, frozenset({winner, loser}), is_over=True, winner=winner)


def test_each_meets_each_and_a_booked_pair_is_not_booked_again():
    booked = Decider(1, frozenset({ODO, MAUD}), is_over=False, winner=None)
    assert resolve_tie(THREE, [booked]) == TieBreak(THREE, 1, [(ODO, IVO), (MAUD, IVO)])


def test_the_most_wins_break_the_tie():
    assert resolve_tie(THREE, [beat(MAUD, ODO), beat(MAUD, IVO), beat(IVO, ODO)]).level == [MAUD]


def test_only_those_who_are_still_level_ride_again():
    double_fall = Decider(1, frozenset({ODO, MAUD}), is_over=True, winner=None)
    ridden = [double_fall, beat(ODO, IVO), beat(MAUD, IVO)]
    assert resolve_tie(THREE, ridden) == TieBreak([ODO, MAUD], 2, [(ODO, MAUD)])
