import pytest

from lists.systems.house.standings import Ending
from tests.lists.systems.house.rules import (
    game,
    played,
    points,
)


@pytest.mark.parametrize(
    ("margin", "score", "winners"),
    [(0, 0, []), (1, 1, []), (4, 1, []), (5, 2, []), (9, 2, []), (10, 0, [0])],
)
def test_opposed_scores_by_the_margin(margin, score, winners):
    ridden = played(game("opposed", {"skill": 3}, {"skill": 5}), {"attack": [3 + margin, 1]})
    assert (points(ridden), ridden.end.winners) == ([score, 0], winners)


def test_in_three_points_two_natural_twenties_unhorse_both():
    ridden = played(game("three-points"), {"aim": ["body", "helm"], "attack": [20, [20, 20]]})
    assert (ridden.end.ending, ridden.end.winners) == (Ending.ALL_OUT, [])


@pytest.mark.parametrize(
    ("lance", "die", "counts"),
    [(13, 12, 12), (13, 13, 20), (13, 14, 0), (23, 1, 4), (23, 17, 20), (23, 20, 20)],
)
def test_what_a_pendragon_roll_counts_as(lance, die, counts):
    ridden = played(game("pendragon", {"lance": lance}, {}), {"lance": [die, 20]})
    assert ridden.beats[0].casts[0].total == counts


@pytest.mark.parametrize(
    ("damage", "horsemanship", "winners"),
    [(14, None, []), (15, 12, []), (28, 13, [0]), (29, None, [0])],
)
def test_knockdown_weighs_the_damage_against_size(damage, horsemanship, winners):
    dice = {
        "lance": [9, 3],
        "damage": [damage],
        "horsemanship": [None, horsemanship],
        "fall": [None, 1],
    }
    assert played(game("pendragon", knockdown=True), dice).end.winners == winners
