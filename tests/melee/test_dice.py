"""Tests that players roll their own blows, from a phone or at the console."""

import pytest

from melee.actions.fight import begin_melee, fight_exchange
from melee.rules.plans import Kind
from tests.melee.support import draw_up, melee, order, roll
from tests.support.cast import Cast
from tests.support.systems import ONE_OF_EACH
from tourney.core.live import board_control
from tourney.flow.next_step import Do, NextStepFinder


@pytest.fixture
def phone(cast, begun):
    """Give Allycia's phone, with her first attack on Scud awaited."""
    client = cast.client_of(cast.allycia)
    client.post(
        cast.phone("order", 1, cast.allycia), {"order": f"attack {cast.scud}", "rolls_own": 1}
    )
    fight_exchange(cast.dm, number=1)
    return client


def her_die(cast):
    return cast.phone("melee_die", melee(cast).number, melee(cast).awaited[cast.allycia].key)


def test_with_no_player_rolling_an_exchange_is_one_tap(cast, begun):
    order(cast, cast.allycia, Kind.ATTACK, cast.scud)
    fight_exchange(cast.dm, number=1)
    assert NextStepFinder(cast.state).next_step().subject == 2


def test_a_player_is_told_the_need_and_her_real_dice_are_the_ones_that_count(cast, phone):
    assert NextStepFinder(cast.state).next_step().do is Do.ROLL_THE_REST
    page = phone.get(cast.phone()).text
    assert ("You need <b>14</b>" in page, "Your roll" in page) == (True, True)
    assert "cannot be 23" in phone.post(her_die(cast), {"value": 23}).text
    phone.post(her_die(cast), {"value": 14})
    assert "You rolled: Attack 14" in phone.get(cast.phone()).text
    for value in (8, 13):
        assert phone.post(her_die(cast), {"value": value}).status_code == 204
    totals = melee(cast).field[cast.allycia].totals
    assert (totals.struck, totals.hits, totals.dealt) == (2, 1, 9)
    assert "You hit Scud the Invincible for 9" in phone.get(cast.phone()).text


def test_a_late_tap_or_anothers_phone_rolls_nothing(cast, phone):
    first = her_die(cast)
    assert cast.client_of(cast.scud).post(first).status_code == 403
    phone.post(first, {"value": 1})
    assert "rolled already" in phone.post(first).text
    assert "has begun" in phone.post(cast.phone("order", 1, cast.allycia), {"order": "retire"}).text
    phone.post(cast.phone("roll_the_rest", 1, cast.allycia))
    assert "for exchange 1" in phone.post(first).text
    assert len(melee(cast).rolls(1)) == 1


def test_undo_takes_back_one_die(cast, phone):
    roll(cast, cast.allycia, 1)
    second = her_die(cast)
    roll(cast, cast.allycia, 1)
    cast.undo()
    assert her_die(cast) == second


def test_under_hold_no_phone_is_asked_for_a_die(cast, clock, begun):
    client = cast.client_of(cast.allycia)
    board_control.hold(cast.dm)
    fight_exchange(cast.dm, number=1, real_dice=True)
    assert "Waiting for the DM" in client.get(cast.phone()).text
    assert "Watch the board" in client.post(her_die(cast)).text


def test_with_the_numbers_hidden_a_player_is_told_no_need(cast, phone):
    cast.change_settings(targets_shown=False)
    assert "Roll <b>d20</b>" in phone.get(cast.phone()).text
    roll(cast, cast.allycia, 1, 1)
    page = phone.get(cast.phone()).text
    assert ("needs" in page, "you hit on" in page) == (False, False)


def test_each_order_says_what_it_would_mean(cast, phone):
    cast.change_settings(ransom=True)
    roll(cast, cast.allycia, 1, 1)
    page = phone.get(cast.phone()).text
    assert "worth 8 renown · you hit on 14+" in page
    assert "Nobody can strike you" in page
    assert "gains 6 renown, and may claim your gear or 4,336 gp" in page


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_two_players_roll_a_charge_and_an_exchange_side_by_side(db, dm, rules):
    cast = Cast(rules=rules)
    phones = {knight: cast.client_of(knight) for knight in (cast.allycia, cast.scud)}
    sides = [cast.allycia, cast.odo], [cast.scud, cast.maud]
    draw_up(cast, *sides, is_mounted=True, opens_with_charge=True, rounds=2)
    begin_melee(cast.dm)
    assert melee(cast).number == (rules == "foot")
    rollers = set()
    while (now := melee(cast)).number < 2:
        if not now.field.plan:
            dm.post(cast.console("real_dice", 1))
        for knight, die in list(now.awaited.items())[-1:]:
            address = cast.phone("melee_die", now.number, die.key)
            assert address in phones[knight].get(cast.phone()).text
            assert phones[knight].post(address).status_code == 204
            rollers.add(knight)
    assert rollers == phones.keys()
    assert dm.get(cast.console("melee")).status_code == 200
