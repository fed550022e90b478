"""Tests that cancelled matches are announced, and return if the decision is reversed."""

import pytest
from pytest_django.asserts import assertContains

from knights.actions.healing import set_condition
from lists.actions.booking import cancel_match, move_match, pair_everyone
from lists.actions.days import Healing, close_lists, end_day, reopen_lists
from lists.actions.entry import withdraw
from lists.actions.judges import correct_ruling
from tests.lists.test_judges import foul
from tests.support.cast import Cast, active_rows
from tests.support.systems import ONE_OF_EACH
from tourney.engine.settings import LanceHead, Penalty


def card(cast):
    state = cast.state
    return [[(f.knights, f.lances, f.kind) for f in state.on(n).queue] for n in state.lists]


def ban(cast, knight):
    return foul(cast, knight, Penalty.DISQUALIFICATION)


def clear(cast, ruling):
    correct_ruling(cast.dm, foul=ruling, penalty=None)


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_reopening_brings_back_every_match_in_its_place(db, rules):
    cast = Cast(rules=rules)
    pair_everyone(cast.dm, players=True)
    last = cast.state.queue[-1].id
    move_match(cast.dm, match=last, place=2)
    before = card(cast)
    for _ in range(2):
        close_lists(cast.dm)
        assert cast.last_log_text == "The jousts have ended. 6 booked matches are dropped."
        reopen_lists(cast.dm)
        assert card(cast) == before


def test_each_match_returns_to_its_own_list_with_its_own_lances(cast):
    cast.change_settings(lists=2)
    struck = cast.book(cast.enter(), cast.enter())
    cast.book(lances=LanceHead.BLUNT)
    cast.book(cast.odo, cast.maud)
    cancel_match(cast.dm, match=struck)
    before = card(cast)
    close_lists(cast.dm)
    reopen_lists(cast.dm)
    assert card(cast) == before


def test_a_wounded_knights_match_returns_but_not_that_of_one_who_has_gone(cast):
    cast.book()
    cast.book(cast.odo, cast.maud)
    close_lists(cast.dm)
    set_condition(cast.dm, knight=cast.scud, hp=0)
    withdraw(cast.dm, knight=cast.odo)
    reopen_lists(cast.dm)
    assert [match.knights for match in cast.state.queue] == [(cast.allycia, cast.scud)]
    assert "1 match stays dropped" in cast.last_log_text


def test_undoing_the_reopening_takes_them_away_again(cast):
    cast.book()
    close_lists(cast.dm)
    closed = active_rows(cast.tournament)
    reopen_lists(cast.dm)
    cast.undo()
    assert active_rows(cast.tournament) == closed


def test_overturning_a_disqualification_brings_his_matches_back_in_their_places(cast):
    pair_everyone(cast.dm, players=True)
    before = card(cast)
    ruling = ban(cast, cast.odo)
    assert "3 booked matches are dropped." in cast.last_log_text
    clear(cast, ruling)
    assert card(cast) == before


def test_a_match_returns_when_both_riders_are_cleared_and_the_lists_are_open(cast):
    cast.book()
    before, rulings = card(cast), [ban(cast, cast.allycia), ban(cast, cast.scud)]
    clear(cast, rulings[0])
    close_lists(cast.dm)
    clear(cast, rulings[1])
    assert cast.state.queue == []
    reopen_lists(cast.dm)
    assert card(cast) == before


def test_rebooking_does_not_take_a_foe_over_the_cap(cast):
    cast.change_settings(matches_a_day=1)
    cast.book()
    ruling = ban(cast, cast.scud)
    other = cast.book(cast.allycia, cast.odo)
    clear(cast, ruling)
    assert [match.id for match in cast.state.queue] == [other]


def test_rebooking_does_not_put_a_knight_on_two_lists(cast):
    cast.change_settings(lists=2)
    cast.book()
    cast.book(cast.scud, cast.odo)
    ruling = ban(cast, cast.scud)
    cast.book(cast.allycia, cast.maud)
    cast.book(cast.odo, cast.enter())
    clear(cast, ruling)
    assert [len(queue) for queue in card(cast)] == [2, 1]


def test_a_practice_match_does_not_return_once_the_jousts_have_begun(cast):
    cast.change_settings(practice_days=1)
    cast.book()
    ruling = ban(cast, cast.scud)
    end_day(cast.dm, day=1, healing=Healing.CLERICS)
    clear(cast, ruling)
    assert cast.state.queue == []


def test_the_console_names_what_closing_would_cancel_and_asks(cast, dm):
    close = cast.console("close")
    assertContains(dm.get(cast.console("lists")), f'hx-post="{close}"')
    cast.book()
    assertContains(dm.get(cast.console("lists")), f'hx-get="{close}"')
    dialog = dm.get(close)
    assertContains(dialog, "1 booked match has not been ridden, and will be dropped.")
    assertContains(dialog, "Allycia against Scud the Invincible")
    assert dm.post(close, dialog.context["form"].initial).status_code == 204
    assert cast.state.is_closed


def test_a_stale_button_or_dialog_cancels_nothing_that_it_did_not_name(cast, dm):
    cast.book()
    shown = dm.get(cast.console("close")).context["form"].initial
    cast.book(cast.odo, cast.maud)
    answers = [dm.post(cast.console("close"), data) for data in ({}, shown, {"confirmed": "x"})]
    assert [answer.status_code for answer in answers] == [409, 409, 422]
    assert len(cast.state.queue) == 2


def test_two_lists_that_can_call_nothing_do_not_send_the_dm_to_each_other(cast, dm):
    def steps():
        return [dm.get(cast.console("list", n)).context["step"].label for n in (1, 2)]

    cast.change_settings(lists=2, matches_a_day=1, joust_days=2)
    cast.book(cast.allycia, cast.odo)
    cast.book(cast.scud, cast.maud)
    set_condition(cast.dm, knight=cast.odo, hp=0)
    assert steps() == ["Go to arena 2", "Call the next match"]
    set_condition(cast.dm, knight=cast.scud, hp=0)
    assert steps() == ["End day 1", "End day 1"]
    end_day(cast.dm, day=1, healing=Healing.CLERICS)
    for knight in (cast.scud, cast.odo):
        set_condition(cast.dm, knight=knight, hp=0)
    step = dm.get(cast.console("lists")).context["step"]
    assert (step.label, step.how) == ("End the jousts", "dialog")
