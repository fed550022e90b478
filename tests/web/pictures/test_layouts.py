"""Tests what each picture makes of the dice."""

from math import hypot

import pytest

from lists.systems.house.files import PRESETS
from lists.systems.house.terms import Picture
from tests.web.pictures.playing import drawn, each, slots


def shots(*arrows, shot="steady"):
    return {"shot": [shot] * len(arrows), "arrow": arrows}


def leg(*rides):
    return {"pace": ["spur"] * len(rides), "ride": rides}


@pytest.mark.parametrize(
    ("total", "inner", "outer"),
    [(20, 0, 0.23), (16, 0.23, 0.42), (12, 0.42, 0.61), (8, 0.61, 0.8), (4, 0.8, 1), (1, 1.13, 3)],
)
def test_an_arrow_lands_in_the_ring_that_it_scored(total, inner, outer):
    [arrow], _ = each(drawn("archery", shots(total, 10)), "arrows")
    assert inner < hypot(arrow.x, arrow.y) < outer


def test_arrows_stay_where_they_landed_and_only_the_newest_flies():
    [first], _ = each(drawn("archery", shots(16, 10)), "arrows")
    arrows, _ = each(drawn("archery", shots(16, 10), shots(19, 10, shot="bold")), "arrows")
    assert arrows[0] == first._replace(is_fresh=False)
    assert arrows[1] == (2, "split", 0, 0, True)


def test_the_butts_are_cleared_and_moved_for_the_next_distance():
    picture = drawn("archery", *[shots(16, 10)] * 3, {"shot": ["bold", "bold"]})
    assert (each(picture, "arrows"), picture.layout.distance) == ([[], []], 0.5)
    assert picture.sounds == []


@pytest.mark.parametrize(
    ("hold", "grapple", "poses"),
    [
        ("rush", (15, 5), ["shoves", "floored"]),
        ("trip", (5, 15), ["tripped", "sweeps"]),
        ("heave", (15, 5), ["lifts", "hoisted"]),
        ("heave", (9, 9), ["locked", "locked"]),
    ],
)
def test_a_wrestler_throws_with_his_own_hold(hold, grapple, poses):
    assert each(drawn("wrestling", {"hold": [hold] * 2, "grapple": grapple}), "pose") == poses


def test_a_secret_hold_is_not_drawn_until_both_have_chosen():
    assert each(drawn("wrestling", {"hold": ["rush", None]}), "pose") == ["crouched"] * 2


def test_a_fall_is_counted_on_the_winners_banner():
    picture = drawn("wrestling", {"hold": ["rush"] * 2, "grapple": (15, 5)})
    assert each(picture, "falls") == [(True, False), (False, False)]


def test_a_rider_aims_at_the_ring_that_he_chose_and_keeps_those_that_he_took():
    first = {"ring": ["small", "large"], "run": (20, 1)}
    picture = drawn("rings", first, {"ring": ["middle", "large"], "run": (1, 20)})
    assert each(picture, "aim") == ["middle", "large"]
    assert each(picture, "result") == ["miss", "taken"]
    assert each(picture, "trophies") == [("small",), ()]


def test_horses_are_strung_out_by_their_points_at_the_legs_hazard():
    picture = drawn("race", leg(20, 1, 20), leg(20, 1, 1))
    leader, last, second = each(picture, "x")
    assert leader > second > last
    assert each(picture, "pose") == ["leaping", "stumbling", "stumbling"]
    assert (picture.layout.scenery, picture.layout.has_finish) == ("hedge", False)


def test_the_winner_is_first_past_the_post():
    picture = drawn("race", *[leg(1, 20)] * 5)
    assert (each(picture, "pose")[1], picture.layout.has_finish) == ("first-home", True)


def test_the_rooms_vote_adds_hearts_and_leaves_the_songs_answer():
    picture = drawn("song", {"piece": ["daring"] * 2, "song": (1, 20), "vote": (2, 0)})
    assert each(picture, "pose") == ["cringing", "soaring"]
    assert [len(hearts) for hearts in each(picture, "hearts")] == [2, 0]
    assert each(picture, "is_best") == [False, True]
    assert {judge.pose for judge in picture.layout.judges} == {"hailing"}


def test_only_a_cup_that_was_drunk_is_stacked():
    cups = {"cup": ["drink", "bluff", "bluff", "drink"], "bluff": (0, 20, 1, 0)}
    picture = drawn("drinking", cups | {"drink": (20, 0, 20, 1)})
    assert each(picture, "pose") == ["draining", "pouring", "draining", "under"]
    assert [len(cups) for cups in each(picture, "cups")] == [1, 0, 1, 1]
    assert each(picture, "was_caught") == [False, False, True, False]


def test_a_crowd_is_shown_by_its_players_and_then_its_leaders():
    picture = drawn("archery", shots(*range(1, 21)), shots(*[10] * 20), players=[0], most=3)
    assert (slots(picture), picture.unseen) == ([0, 15, 19], 17)


@pytest.mark.parametrize(
    ("count", "players", "shown"), [(6, 0, 6), (9, 2, 4), (9, 4, 5), (9, 9, 6)]
)
def test_a_large_field_shows_fewer_figures_unless_they_are_players(count, players, shown):
    assert len(slots(drawn("archery", shots(*[10] * count), players=range(players)))) == shown


def test_a_new_leader_comes_into_the_picture_with_the_roll_that_put_him_ahead():
    assert slots(drawn("archery", shots(1, 1, 20, 20), most=2)) == [2, 3]


def test_a_phone_shows_its_own_entrant_among_many_players():
    assert 8 in slots(drawn("archery", shots(*[10] * 9), players=range(9), focus=8))


def test_the_winner_is_shown_even_if_players_could_fill_the_picture():
    assert 3 in slots(drawn("race", *[leg(1, 1, 1, 20)] * 5, players=[0, 1, 2], most=2))


def test_a_borrowed_picture_finds_its_marks_from_the_points():
    rule = PRESETS["race"].model_copy(update={"picture": Picture.ARCHERY})
    picture = drawn(rule, {"pace": ["spur", "spare", "spur"], "ride": (20, 20, 1)})
    assert [arrow.mark for [arrow] in each(picture, "arrows")] == ["gold", "blue", "miss"]
