"""Tests that guests' introductions and wagers are shown even when one tap runs all bouts."""

import pytest
from django.test import Client

from lists.actions.days import Healing, end_day
from lists.actions.match.attempts import call_off
from lists.actions.match.overrides import declare_result
from lists.cues import EntranceCue
from lists.systems.sides import Side
from tests.melee.test_actions import draw_up
from tests.stands.conftest import Guest
from tests.support.cast import Cast
from tests.support.systems import ONE_OF_EACH
from tourney.core.live import board_control
from tourney.engine.settings import LanceHead
from tourney.flow.bouts import run_bouts_for_guests
from tourney.stands.actions.submissions import approve_words
from tourney.stands.selectors.stands import Stands

CRY = "Make way for the stag of the greenwood"


def introduce(cast, guest, knight):
    assert guest.post("introduce", knight=knight, text=CRY) == ""
    approve_words(cast.dm, words=Stands(cast.scope).waiting[0].id)


def two_bouts(cast):
    """Book two bouts, and return the first with a guest behind each of its riders."""
    cast.change_settings(matches_a_day=None, retire_at=0)
    first, _ = (cast.book(cast.odo, cast.maud, LanceHead.BLUNT) for _ in range(2))
    backers = {cast.odo: Guest(cast, "Edith").approved(), cast.maud: Guest(cast, "Wat").approved()}
    for knight, guest in backers.items():
        assert guest.wager(first, knight, 100) == ""
    return first, backers


def winner_of(cast, match):
    return next(bout.winner for bout in cast.state.ridden if bout.id == match)


def board(cast):
    return Client().get(cast.board).text


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_an_introduction_is_shown_once_before_its_knights_first_bout(db, clock, rules):
    cast = Cast(rules=rules)
    _, backers = two_bouts(cast)
    guest = backers[cast.odo]
    introduce(cast, guest, cast.odo)
    board_control.set_pace(cast.dm, pace="stately")
    run_bouts_for_guests(cast.dm)
    assert (cast.public.match_in_progress.beat, cast.public.match_in_progress.result) == ("1.0", "")
    assert CRY in board(cast)
    assert f'id="cried-{cast.odo}"' in guest.page
    assert f'id="cried-{cast.odo}"' in cast.client_of(cast.scud).get(cast.phone()).text
    assert not any("settled-" in backer.page for backer in backers.values())
    assert len(cast.scope.reveal.held_cues(EntranceCue)) == 1


def test_words_that_await_approval_hold_up_no_bout(cast, clock):
    _, backers = two_bouts(cast)
    backers[cast.odo].post("introduce", knight=cast.odo, text=CRY)
    board_control.set_pace(cast.dm, pace="stately")
    run_bouts_for_guests(cast.dm)
    assert cast.public.match_in_progress.result
    assert CRY not in board(cast)


def test_a_won_wager_is_shown_with_its_bout_and_again_when_the_run_ends(cast, clock):
    first, backers = two_bouts(cast)
    board_control.set_pace(cast.dm, pace="stately")
    board_control.hold(cast.dm)
    run_bouts_for_guests(cast.dm)
    winner = backers.pop(winner_of(cast, first))
    [loser] = backers.values()
    assert "You win" not in winner.page
    board_control.play_on(cast.dm)
    assert cast.public.match_in_progress.summary.id == first
    for is_over in (False, True):
        assert f"{winner.state} wins" in board(cast)
        assert f"{loser.state} wins" not in board(cast)
        assert "You win" in winner.page
        assert "You lose 100 gp" in loser.page
        assert ("You are paid when these bouts end" in winner.page) is not is_over
        clock(20)


def test_at_the_instant_pace_both_are_shown_after_the_run_until_it_is_undone(cast):
    first, backers = two_bouts(cast)
    introduce(cast, backers[cast.odo], cast.odo)
    run_bouts_for_guests(cast.dm)
    winner = backers[winner_of(cast, first)]
    signs = (CRY, f"{winner.state} wins")
    assert [sign in board(cast) for sign in signs] == [True, True]
    cast.undo()
    assert [sign in board(cast) for sign in signs] == [False, False]
    assert "You win" not in winner.page


@pytest.fixture
def winner(cast, rowena):
    match = cast.call()
    rowena.wager(match, cast.allycia, 100)
    declare_result(cast.dm, match=match, winner=Side.RED)
    assert "You win 200 gp" in rowena.page
    return rowena


def test_a_win_goes_when_the_next_match_is_called_and_returns_only_with_an_undo(cast, winner):
    match = cast.call(cast.odo, cast.maud)
    assert "You win" not in winner.page
    call_off(cast.dm, match=match)
    assert "You win" not in winner.page
    cast.undo()
    cast.undo()
    assert "You win 200 gp" in winner.page


def test_a_win_goes_when_the_next_bouts_start(cast, clock, winner):
    two_bouts(cast)
    board_control.set_pace(cast.dm, pace="stately")
    assert "You win 200 gp" in winner.page
    run_bouts_for_guests(cast.dm)
    assert "You win" not in winner.page


def test_a_win_goes_when_the_day_ends(cast, winner):
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    assert "You win" not in winner.page


def test_a_win_goes_when_the_melee_is_mustered(cast, winner):
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    assert "You win" not in winner.page
