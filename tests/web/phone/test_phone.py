"""Tests what a player's phone shows and offers."""

from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE


def test_a_guest_is_offered_only_players_knights(cast):
    page = Client().get(cast.phone())
    assertContains(page, "Scud the Invincible")
    assertNotContains(page, "Sir Odo")


def test_the_code_can_be_typed_in_capitals(cast):
    code = cast.tournament.join_code
    assertContains(Client().get(f"/join/{code.upper()}", follow=True), "Which knight is yours?")


def test_a_player_sees_his_own_wounds_purse_and_gear_and_nobody_elses(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    page = cast.client_of(cast.allycia).get(cast.phone())
    for mine in ("<b>46</b> of 61 hp", "<b>2,400</b>&nbsp;gp", "full plate, shield +2"):
        assertContains(page, mine)
    for his in ("of 66", "3,200", "plate mail"):
        assertNotContains(page, his)


def test_a_player_is_told_when_he_rides(cast):
    cast.book(cast.odo, cast.maud)
    cast.book(cast.odo, cast.scud)
    cast.book()
    assertContains(cast.client_of(cast.allycia).get(cast.phone()), "You ride 3rd")


def test_the_phone_says_why_a_shield_cannot_be_touched(cast):
    esquire = cast.enter("Piers", level=1)
    sheet = cast.client_of(cast.scud).get(cast.phone("shield", cast.scud, esquire))
    assertContains(sheet, "Piers rides as Esquire")
    assertNotContains(sheet, "Challenge with")


def test_two_shields_are_offered_where_the_settings_allow_it(cast):
    cast.change_settings(lances="two shields")
    sheet = cast.client_of(cast.scud).get(cast.phone("shield", cast.scud, cast.odo))
    assertContains(sheet, "Challenge with sharp lances")
    assertContains(sheet, "Lighter wounds")


def test_a_player_is_told_of_a_refusal(cast):
    allycia, scud = cast.client_of(cast.allycia), cast.client_of(cast.scud)
    allycia.post(cast.phone("touch", cast.allycia, cast.scud), {"lances": "blunt"})
    scud.post(cast.phone("decline", cast.state.challenges[0].id))
    assertContains(allycia.get(cast.phone()), "Scud the Invincible declines")


def test_one_phone_can_hold_two_knights_and_roll_for_both(cast):
    phone, match = cast.client_of(cast.allycia, cast.scud), cast.call()
    page = phone.get(cast.phone())
    assertContains(page, "You need <b>9</b>")
    assertContains(page, "You need <b>11</b>")
    for side in Side:
        phone.post(cast.phone("die", match, 1, side, "attack"), {"value": "1"})
    assert cast.replay(match).number == 2
    assertContains(phone.get(cast.phone(), {"as": cast.scud}), "of 66 hp")
