"""Tests that each roll says what it is for, and that only its roller sees its working."""

import pytest
from django.test import Client
from django.utils.html import escape

from lists.actions.match.dice import ride_pass
from lists.actions.match.modifiers import give_bonus
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, Cast
from tests.support.systems import ONE_OF_EACH
from tourney.engine.modifiers import Amount

ALLYCIAS_ATTACK = escape("d20 + 1, to reach THAC0 10: +1 the foe's AC")


@pytest.fixture
def phone_of(cast):
    clients = {knight: cast.client_of(knight) for knight in (cast.allycia, cast.scud)}
    return lambda knight: clients[knight].get(cast.phone()).text


def test_a_player_sees_the_working_before_and_after_the_roll_and_nobody_else_does(cast, phone_of):
    match = cast.call()
    assert ALLYCIAS_ATTACK in phone_of(cast.allycia)
    cast.type_dice(match, *ARTICLE_DICE)
    assert "How your rolls were worked out" in phone_of(cast.allycia)
    assert ALLYCIAS_ATTACK in phone_of(cast.allycia)
    assert "5 rolled, +5 doubled by the charge" in phone_of(cast.allycia)
    assert "THAC0 10" not in phone_of(cast.scud)
    assert "THAC0" not in Client().get(cast.board).text


def test_no_working_gives_away_a_number_that_the_players_may_not_see(cast, phone_of):
    cast.change_settings(targets_shown=False)
    match = cast.call()
    assert "to reach" not in phone_of(cast.allycia)
    cast.type_dice(match, *ARTICLE_DICE)
    assert "to reach" not in phone_of(cast.allycia)


def test_no_working_shows_a_real_die_as_a_hidden_bonus_changed_it(cast, phone_of):
    match = cast.call()
    bonus = {"amount": Amount(5), "name": "a charm", "hidden": True}
    give_bonus(cast.dm, match=match, side=Side.RED, purpose="damage", **bonus)
    cast.type_dice(match, 20, 1, 3)
    page = phone_of(cast.allycia)
    assert ALLYCIAS_ATTACK in page
    assert "a charm" not in page
    assert "doubled by the charge" not in page


@pytest.mark.parametrize("rules", [key for key, system in ONE_OF_EACH.items() if system.rolls])
def test_the_board_says_what_each_die_is_for(db, rules):
    cast = Cast(rules=rules)
    ride_pass(cast.dm, match=cast.call(), number=1)
    match = cast.public.match_in_progress or cast.public.last_match
    dice = [die for rider in match.riders for die in rider.dice]
    board = Client().get(cast.board).text
    assert dice
    assert all(f" {SYSTEMS[rules].rolls[die.purpose].effect}" in board for die in dice)
