"""Tests which line the herald picks for a match of a drawn stage."""

import pytest

from lists.systems.herald.rounds import CRIES, Cry, Occasion, closing, cry, in_a_sentence, opening

NAMES = ("Maud", "Odo")


def occasion(**facts):
    return Occasion("Semi-final", NAMES, **facts)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"stalemates": 1, "is_final": True}, (Cry.RIDDEN_AGAIN, "Maud", "Odo")),
        ({"score": (1, 2), "wins_needed": 3}, (Cry.AHEAD_IN_A_SERIES, "Odo", "Maud", 2, 1)),
        ({"score": (1, 1), "wins_needed": 2}, (Cry.LAST_OF_A_SERIES, "Maud", "Odo", 1)),
        ({"score": (1, 1), "wins_needed": 3}, (Cry.LEVEL_IN_A_SERIES, "Maud", "Odo", 1)),
        ({"is_final": True}, (Cry.FINAL, "Maud", "Odo")),
        ({"is_final": True, "unbeaten": 1}, (Cry.UNBEATEN_IN_THE_FINAL, "Odo", "Maud")),
    ],
)
def test_the_opening_says_what_is_at_stake(facts, expected):
    what, *values = expected
    assert opening(occasion(**facts), "Unused.", 0) == cry(what, 0, *values)


def test_an_ordinary_match_opens_with_its_round():
    assert opening(occasion(), "Room there!", 0) == "Semi-final! Room there!"


@pytest.mark.parametrize(
    ("facts", "winner", "expected"),
    [
        ({}, None, (Cry.MUST_RIDE_AGAIN,)),
        ({"is_last_try": True}, None, (Cry.TO_THE_JUDGES,)),
        ({"wins_needed": 2, "is_final": True}, 1, (Cry.LEADS, "Odo", "Maud", 1, 0)),
        ({"wins_needed": 3, "score": (2, 0)}, 1, (Cry.LEADS, "Maud", "Odo", 2, 1)),
        ({"wins_needed": 2, "score": (1, 0)}, 1, (Cry.LEVELS, "Odo", "Maud", 1, 1)),
        ({"wins_needed": 2, "score": (1, 1), "is_final": True}, 1, (Cry.CHAMPION, "Odo")),
        ({"is_final": True, "unbeaten": 0}, 0, (Cry.CHAMPION, "Maud")),
        ({"is_final": True, "unbeaten": 0}, 1, (Cry.FORCES_A_SECOND_FINAL, "Odo", "Maud")),
        ({"onward": "Final", "loser_rides_on": True}, 0, (Cry.SENDS_DOWN, "Maud", "Odo")),
    ],
)
def test_the_closing_says_what_follows(facts, winner, expected):
    what, *values = expected
    assert closing(occasion(**facts), winner, 0) == cry(what, 0, *values)


def test_a_winner_is_told_his_next_round_if_he_has_one():
    assert closing(occasion(onward="Final"), 1, 0) == "Odo goes on to the final."
    assert closing(occasion(), 1, 0) == ""


@pytest.mark.parametrize(
    ("name", "worded"), [("Round 2", "round 2"), ("Round of 16", "the round of 16")]
)
def test_only_a_numbered_round_has_no_article(name, worded):
    assert in_a_sentence(name) == worded


@pytest.mark.parametrize("what", Cry)
def test_every_cry_has_several_lines_and_never_reads_a_name_as_a_template(what):
    lines = [cry(what, n, "{0}", "{x}", 2, 64, round_="Final") for n in range(len(CRIES[what]))]
    assert len(set(lines)) == len(lines) > 1
    assert not any(line[0].islower() or "! two" in line for line in lines)
