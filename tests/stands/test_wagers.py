"""Tests that wagers follow their match's result, and reveal nothing ahead of the board."""

import pytest
from django.test import Client

from knights.actions.healing import set_condition
from knights.selectors.knights import chest
from lists.actions.booking import cancel_match
from lists.actions.entry import withdraw
from lists.actions.match.attempts import call_match, call_off
from lists.actions.match.bouts import run_bouts
from lists.actions.match.corrections import correct_die, correct_result
from lists.actions.match.modifiers import give_bonus
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tests.stands.conftest import Guest
from tests.support.cast import ARTICLE_DICE
from tests.support.factories import sheet
from tourney.core.live import board_control
from tourney.engine.modifiers import Amount
from tourney.prizes.actions.wagers import hand_back, lay_wager
from tourney.prizes.rules.quotes import Odds
from tourney.prizes.selectors.wagers import WagerBook


@pytest.fixture
def match(cast, rowena):
    """Book a match with 100 of Rowena's 500 gp on Allycia, who is two levels below Scud."""
    match = cast.call()
    assert cast.public.crowd.odds[match] == {cast.allycia: Odds(2, 1), cast.scud: Odds(1, 2)}
    assert rowena.wager(match, cast.allycia, 100) == ""
    return match


def test_a_winner_is_paid_from_the_chest_and_undo_takes_it_back(cast, rowena, match):
    before = chest(cast.scope)
    cast.type_dice(match, *ARTICLE_DICE)
    assert (rowena.state.purse, chest(cast.scope)) == (700, before - 300)
    assert "You win 200 gp" in rowena.page
    assert "Rowena wins 200 gp" in Client().get(cast.board).text
    cast.undo()
    assert (rowena.state.purse, chest(cast.scope)) == (400, before)


def test_a_loser_has_paid_already(cast, rowena, match):
    declare_result(cast.dm, match=match, winner=Side.BLUE)
    assert (rowena.state.purse, "You lose 100 gp" in rowena.page) == (400, True)


def test_the_stake_comes_back_when_nobody_wins(cast, rowena, match):
    declare_result(cast.dm, match=match, winner=None)
    assert rowena.state.purse == 500
    cast.undo()
    call_off(cast.dm, match=match)
    assert rowena.state.purse == 500


def test_the_stake_comes_back_when_the_match_is_never_ridden(cast, rowena):
    match = cast.book()
    rowena.wager(match, cast.scud, 200)
    cancel_match(cast.dm, match=match)
    assert rowena.state.purse == 500
    cast.undo()
    assert rowena.state.purse == 300
    withdraw(cast.dm, knight=cast.allycia)
    assert rowena.state.purse == 500


def test_a_correction_takes_back_winnings_and_what_is_spent_is_owed(cast, rowena, match, dm):
    cast.type_dice(match, *ARTICLE_DICE)
    rowena.wager(cast.book(cast.odo, cast.maud), cast.odo, 600)
    preview = dm.post(cast.console("correct_result", match), {"winner": "1"}).text
    assert "Rowena to the host" in preview
    correct_result(cast.dm, match=match, winner=Side.BLUE)
    assert (rowena.state.purse, rowena.state.debt) == (0, 200)
    correct_result(cast.dm, match=match, winner=Side.RED)
    assert (rowena.state.purse, rowena.state.debt) == (100, 0)


def test_a_corrected_die_reopens_the_wager_but_not_the_book(cast, rowena, match):
    cast.type_dice(match, *ARTICLE_DICE)
    correct_die(cast.dm, match=match, number=1, side=Side.BLUE, purpose="save", value=20)
    assert (cast.state.in_progress.id, rowena.state.purse) == (match, 400)
    assert "closed" in Guest(cast, "Wat").wager(match, cast.scud, 10)


def test_the_book_closes_at_the_first_die(cast, match):
    wat = Guest(cast, "Wat")
    cast.type_dice(match, 12)
    assert wat.wager(match, cast.scud, 10) == "Wagers are closed on that match."


@pytest.mark.parametrize(
    ("stake", "refusal"),
    [("501", "Wat has 500 gp"), ("0", "at least 2 gp"), ("1", "at least 2 gp"), ("-5", "Stake"),
     ("lots", "Stake"), ("", "Stake"), ("9" * 40, "Stake")],
)  # fmt: skip
def test_a_bad_stake_is_refused_in_words(cast, match, stake, refusal):
    wat = Guest(cast, "Wat")
    assert refusal in wat.wager(match, cast.scud, stake)
    assert wat.state.purse == 500


def test_one_wager_a_match_unless_the_dm_hands_it_back(cast, rowena, match):
    assert "already" in rowena.wager(match, cast.scud, 50)
    hand_back(cast.dm, wager=WagerBook(cast.state).tickets[0].id)
    assert rowena.wager(match, cast.scud, 60) == ""
    cast.type_dice(match, *ARTICLE_DICE)
    assert rowena.state.purse == 440


def test_nobody_is_given_odds_that_he_was_not_shown(cast, rowena):
    assert "odds have moved" in rowena.post("wager", cast.book(), cast.scud, "9-1", stake=50)


def test_a_player_may_not_wager_against_his_own_knight(cast):
    squire, match = Guest(cast, "Wat", cast.client_of(cast.scud)), cast.book()
    assert "against your own knight" in squire.wager(match, cast.allycia, 50)
    assert squire.wager(match, cast.scud, 50) == ""


def test_no_secret_moves_the_odds_but_a_record_does(cast, rowena):
    match = cast.book(cast.odo, cast.maud)
    before = cast.public.crowd.odds[match]
    cast.revise(cast.odo, sheet=sheet(level=cast.knight(cast.odo).level, hp=9, armour="leather"))
    set_condition(cast.dm, knight=cast.odo, hp=1)
    call_match(cast.dm, match=match)
    give_bonus(
        cast.dm,
        match=match,
        side=Side.RED,
        purpose="save",
        amount=Amount(-9),
        name="x",
        hidden=True,
    )
    assert cast.public.crowd.odds[match] == before
    declare_result(cast.dm, match=match, winner=Side.RED)
    again = cast.book(cast.odo, cast.maud)
    assert cast.public.crowd.odds[again][cast.odo] == Odds(5, 6) != before[cast.odo]


def test_a_purse_moves_only_when_the_board_shows_the_result(cast, clock, rowena, match):
    board_control.set_pace(cast.dm, pace="stately")
    later = cast.book(cast.odo, cast.maud)
    cast.type_dice(match, *ARTICLE_DICE)
    odds = cast.public.crowd.odds[later][cast.odo].slug
    assert rowena.post("wager", later, cast.odo, odds, stake=600) == "Rowena has 400 gp."
    seen = []
    for _ in range(15):
        page, board = rowena.page, Client().get(cast.board).text
        dialog = rowena.client.get(cast.phone("wager", rowena.id, later, cast.odo, "1-1")).text
        signs = ("You win" in page, "700" in _text(page), "700 gp" in dialog, "wins 200" in board)
        seen.append({"and wins." in board, *signs})
        clock(1)
    assert (seen[0], seen[-1]) == ({False}, {True})
    assert all(len(signs) == 1 for signs in seen)


def _text(page):
    return "".join(part.partition(">")[2] for part in page.split("<"))


def test_bouts_that_are_ridden_but_not_yet_shown_take_no_wager(cast, clock, rowena):
    board_control.set_pace(cast.dm, pace="stately")
    bout = cast.book(cast.odo, cast.maud)
    board_control.hold(cast.dm)
    run_bouts(cast.dm)
    for knight in (cast.odo, cast.maud):
        assert "board has more to show" in rowena.wager(bout, knight, 50)


def test_what_the_dm_did_behind_a_held_reveal_is_not_done_twice(cast, rowena):
    match = cast.book()
    board_control.hold(cast.dm)
    lay_wager(cast.dm, guest=rowena.id, match=match, backed=cast.scud, stake=10)
    assert "board has more to show" in rowena.wager(match, cast.scud, 50)


def test_wagers_that_are_open_still_settle_once_the_dm_turns_them_off(cast, rowena, match):
    cast.change_settings(wagers=False)
    assert "No wagers" in Guest(cast, "Wat").wager(match, cast.scud, 50)
    cast.type_dice(match, *ARTICLE_DICE)
    assert rowena.state.purse == 700


def test_each_list_keeps_its_own_book_and_its_own_secrets(cast, clock, rowena):
    cast.change_settings(lists=2)
    board_control.set_pace(cast.dm, pace="stately")
    first, second = cast.call(), cast.call(cast.odo, cast.maud)
    rowena.wager(first, cast.allycia, 100)
    cast.type_dice(first, *ARTICLE_DICE)
    assert rowena.wager(second, cast.odo, 50) == ""
    declare_result(cast.dm, match=second, winner=Side.RED)
    assert "<b>450</b> gp" in rowena.page
    clock(20)
    assert "<b>750</b> gp" in rowena.page
    assert rowena.page.count("You win") == 2
