"""Tests the deciding matches that break a tie."""

from lists.formats.deciders import Decider, RideOff, ride_off

ODO, MAUD, IVO = THREE = [1, 2, 3]


def beat(winner, loser, cycle=1):
    return Decider(cycle, frozenset({winner, loser}), is_over=True, winner=winner)


def test_each_meets_each_and_a_booked_pair_is_not_booked_again():
    booked = Decider(1, frozenset({ODO, MAUD}), is_over=False, winner=None)
    assert ride_off(THREE, [booked]) == RideOff(THREE, 1, [(ODO, IVO), (MAUD, IVO)])


def test_the_most_wins_break_the_tie():
    assert ride_off(THREE, [beat(MAUD, ODO), beat(MAUD, IVO), beat(IVO, ODO)]).level == [MAUD]


def test_only_those_who_are_still_level_ride_again():
    double_fall = Decider(1, frozenset({ODO, MAUD}), is_over=True, winner=None)
    ridden = [double_fall, beat(ODO, IVO), beat(MAUD, IVO)]
    assert ride_off(THREE, ridden) == RideOff([ODO, MAUD], 2, [(ODO, MAUD)])
