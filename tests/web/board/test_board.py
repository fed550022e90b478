"""Tests the board's scenes, what they keep secret, and their query counts."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from knights.actions.healing import set_condition
from lists.actions.booking import pair_everyone
from lists.actions.challenges import issue_challenge
from lists.actions.days import Healing, end_day
from lists.actions.match.attempts import call_match
from lists.actions.match.dice import ride_pass
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE
from tests.support.factories import sheet
from tourney.core.live import board_control
from tourney.core.models import Scene
from tourney.engine.settings import LanceHead


def board(cast):
    return Client().get(cast.board, {"as": "wall"})


def assert_scene(cast, scene):
    assertContains(board(cast), f'id="scene-{scene}"')


def test_the_board_follows_the_event(cast):
    assert_scene(cast, "gate")
    issue_challenge(cast.dm, challenger=cast.allycia, foe=cast.scud, lances=LanceHead.SHARP)
    assert_scene(cast, "challenge")
    match = cast.book()
    call_match(cast.dm, match=match)
    assert_scene(cast, "match")
    cast.type_dice(match, *ARTICLE_DICE)
    assertContains(board(cast), "Allycia unhorses Scud the Invincible and wins.")
    cast.book(cast.odo, cast.maud)
    assert_scene(cast, "order")
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    assert_scene(cast, "standings")


@pytest.mark.parametrize("scene", ["gate", "parade", "standings", "curtain"])
def test_the_dm_steers_it_and_a_new_match_brings_it_back_unless_the_curtain_is_down(cast, scene):
    board_control.set_scene(cast.dm, scene=scene)
    assert_scene(cast, scene)
    cast.call()
    assert_scene(cast, "curtain" if scene == "curtain" else "match")


def test_a_challenge_made_during_a_match_is_announced_under_it(cast):
    cast.call()
    issue_challenge(cast.dm, challenger=cast.odo, foe=cast.maud, lances=LanceHead.BLUNT)
    assert_scene(cast, "match")
    assertContains(board(cast), "Dame Maud accepts the challenge of Sir Odo.")


def test_only_the_gate_gives_away_the_players_address(cast):
    assertContains(board(cast), cast.tournament.join_code)
    cast.call()
    assertNotContains(board(cast), cast.tournament.join_code)


def test_the_spectators_board_never_shows_the_players_address(cast):
    page = Client().get(reverse("board", args=[cast.tournament.watch_code]))
    assertContains(page, "scene-gate")
    assertNotContains(page, cast.tournament.join_code)
    assertNotContains(page, cast.tournament.board_code)


def test_a_match_that_cannot_be_called_is_not_shown_as_next(cast):
    cast.book(cast.allycia, cast.odo)
    match = cast.book()
    set_condition(cast.dm, knight=cast.odo, hp=0)
    assert [summary.id for summary in cast.public.queue] == [match]


def test_before_the_dice_a_sheet_changes_nothing_on_the_board(cast):
    def board_with(odos_sheet):
        odo = cast.knight(cast.odo)
        cast.revise(odo.id, sheet=odos_sheet)
        match = cast.call(cast.allycia, cast.odo)
        return board(cast).text.replace(f"match-{match}", "match")

    first = board_with(sheet())
    cast.undo()
    assert board_with(sheet(hp=9, armour="none", strength="18/00")) == first


@pytest.mark.parametrize("scene", Scene.values)
def test_the_query_count_does_not_grow_with_knights_or_matches(cast, scene):
    def queries():
        ride_pass(cast.dm, match=(match := cast.call()), number=1)
        if cast.state.in_progress:
            declare_result(cast.dm, match=match, winner=Side.RED)
        board_control.set_scene(cast.dm, scene=scene)
        address = cast.board
        with CaptureQueriesContext(connection) as captured:
            assert Client().get(address).status_code == 200
        board_control.set_scene(cast.dm, scene=Scene.FOLLOW)
        return len(captured)

    few = queries()
    cast.change_settings(matches_a_day=None)
    for level in range(1, 17):
        cast.enter(level=level)
    pair_everyone(cast.dm, players=True)
    for summary in cast.state.queue:
        call_match(cast.dm, match=summary.id)
        declare_result(cast.dm, match=summary.id, winner=Side.BLUE)
    assert queries() == few


def test_results_json(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    found = Client().get(cast.board + "results.json").json()
    assert found.pop("knights")[:2] == [
        {
            "name": "Allycia",
            "level": 6,
            "class": "Knight Bachelor",
            "fee": 600,
            "wins": 1,
            "losses": 0,
            "place": 1,
            "seed": None,
            "byes": 0,
        },
        {
            "name": "Scud the Invincible",
            "level": 8,
            "class": "Knight Bachelor",
            "fee": 800,
            "wins": 0,
            "losses": 1,
            "place": 2,
            "seed": None,
            "byes": 0,
        },
    ]
    riders = ["Allycia", "Scud the Invincible"]
    assert found == {
        "format": 1,
        "name": "The Test Tourney",
        "rules": "adnd1",
        "matches_a_day": 3,
        "matches": [
            {"day": 1, "kind": "joust", "knights": riders, "winner": "Allycia", "passes": 1}
            | {"list": 1, "stage": "challenges", "round": None, "round_name": None, "score": [1, 0]}
        ],
        "rulings": [],
        "ride_offs": {},
        "victories_cancelled": {},
        "champions": {},
        "melee": None,
        "contests": [],
        "prizes": [],
    }
