"""Tests a bracket's keys in the results and the matches CSV."""

import pytest

from lists.actions.entry import withdraw
from lists.actions.match.attempts import call_match
from tests.support.brackets import Field
from tests.support.cast import ARTICLE_DICE
from tourney.core.live.board_control import hold
from tourney.web.files.results import results
from tourney.web.files.spreadsheets import matches

pytestmark = pytest.mark.usefixtures("db")


def listed(field, *keys):
    return [tuple(match[key] for key in keys) for match in results(field.public)["matches"]]


def test_a_bye_is_no_match_and_a_re_ride_is_listed_each_time():
    field = Field(3, lists=2)
    field.both_fall(2)
    field.win(3, 3)
    assert listed(field, "kind", "stage", "round", "round_name", "winner") == [
        ("joust", "knockout", 1, "Semi-final", None),
        ("joust", "knockout", 1, "Semi-final", "Seed 3"),
        ("joust", "knockout", 2, "Final", "Seed 3"),
    ]
    knights = results(field.public)["knights"]
    assert [(k["seed"], k["place"], k["class"]) for k in knights] == [
        (1, 2, "Open"),
        (2, 3, "Open"),
        (3, 1, "Open"),
    ]


def test_a_match_names_its_list_and_a_walkover_is_a_ruling():
    field = Field(4, lists=2)
    field.win(2)
    withdraw(field.dm, knight=field.seed[1])
    assert listed(field, "list", "score") == [(2, [0, 0])]
    [ruling] = results(field.public)["rulings"]
    assert list(ruling.values()) == ["knockout", 1, ["Seed 1", "Seed 4"], "Seed 4", "walkover"]
    heading, row = matches(field.state)
    assert dict(zip(heading[8:], row[8:], strict=True)) == {
        "Stage": "knockout",
        "Round": 1,
        "List": 2,
        "Red score": 0,
        "Blue score": 0,
    }


def test_under_challenges_there_is_a_score_but_no_seed_or_round(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    assert listed(cast, "stage", "round", "list", "score") == [("challenges", None, 1, [1, 0])]
    assert {knight["seed"] for knight in results(cast.public)["knights"]} == {None}


def test_the_results_hold_only_what_the_board_has_shown():
    field = Field(2)
    call_match(field.dm, match=field.match_of(1).id)
    before = results(field.public)
    hold(field.dm)
    field.take_a_step()
    field.play()
    assert results(field.public) == before
