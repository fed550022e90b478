"""The chronicle, the cards and the print sheets."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from knights import seats
from tests.cast import ARTICLE_DICE
from tourney.core import steering

PAGES = ["chronicle", "cards", "card", "roll", "order", "score_sheet"]
WINS = "Allycia unhorses Scud the Invincible and wins."


def keepsake(cast, name, knight=None, **query):
    ids = [knight or cast.allycia] if name == "card" else []
    return Client().get(
        reverse(f"keepsakes:{name}", args=[cast.tournament.watch_code, *ids]), query
    )


def join_card(cast, knight):
    return cast.phone("join_card", knight, seats.card_key(cast.tournament, knight))


def test_the_chronicle_tells_every_match_and_paints_the_players(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    cast.beat(cast.odo, cast.maud)
    cast.beat(cast.allycia, cast.odo)
    page = keepsake(cast, "chronicle")
    assertContains(page, '<figure class="miniature">', count=2)
    assertContains(page, WINS)
    assertContains(page, "Sir Odo has the better of Dame Maud")
    assertContains(page, "one rider was borne to the ground")


@pytest.mark.parametrize("name", ["chronicle", "card"])
def test_a_saved_keepsake_is_one_file_that_needs_no_other(cast, name):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    page = keepsake(cast, name, save="")
    assert page["Content-Disposition"].startswith("attachment; filename=")
    addresses = re.findall(r'(?:\bsrc="|\bhref="|url\("?)([^")]+)', page.text)
    assert [a for a in addresses if not a.startswith(("data:", "#"))] == []
    ids = set(re.findall(r'\bid="([^"]+)"', page.text))
    parts = {address[1:] for address in addresses if address.startswith("#")}
    assert parts
    assert parts <= ids
    assert "<script" not in page.text


@pytest.mark.parametrize("name", PAGES)
def test_no_keepsake_holds_a_secret_or_a_players_markup(cast, name):
    cast.revise(cast.allycia, name='<img src="/static/x.svg">')
    cast.revise(cast.odo, about={"alias": "The Black Knight"})
    cast.beat(cast.allycia, cast.odo)
    page, tournament = keepsake(cast, name), cast.tournament
    hidden = ["Sir Odo", cast.card(cast.odo).true_arms.code, "The DM declares", "full plate"]
    for secret in [*hidden, tournament.join_code, tournament.board_code, '<img src="/static/x']:
        assertNotContains(page, secret)


@pytest.mark.parametrize("name", PAGES[:-1])
def test_no_keepsake_runs_ahead_of_the_board(cast, clock, name):
    steering.set_pace(cast.dm, pace="stately")
    match = cast.call()
    before = keepsake(cast, name).text
    cast.type_dice(match, *ARTICLE_DICE)
    assert keepsake(cast, name).text == before
    clock(30)
    assert (keepsake(cast, name).text == before) == (name == "roll")


def test_a_card_has_the_knights_arms_record_and_matches(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    page = keepsake(cast, "card", cast.scud)
    for fact in ("head erased Or", "<dt>Lost</dt><dd>1</dd>", "<dd>2nd</dd>", WINS):
        assertContains(page, fact)
    assert keepsake(cast, "card", 999).status_code == 404


def test_the_days_order_has_what_is_ridden_in_hand_and_to_come(cast):
    matches = [cast.beat(cast.odo, cast.maud), cast.call(), cast.book(cast.scud, cast.odo)]
    listed = keepsake(cast, "order").context["matches"]
    assert [(m.id, is_ridden) for m, is_ridden in listed] == list(
        zip(matches, [1, 0, 0], strict=True)
    )


def test_each_players_knight_has_a_join_card_that_seats_its_holder(cast, dm):
    cards = dm.get(cast.console("join_cards"), headers={"host": "tourney.test"}).context["seats"]
    assert [(knight.id, link) for knight, link in cards] == [
        (knight, "http://tourney.test" + join_card(cast, knight))
        for knight in (cast.allycia, cast.scud)
    ]
    phone = Client()
    assertContains(phone.get(join_card(cast, cast.scud)), "data-at-once")
    assert not cast.card(cast.scud).is_seated
    assertRedirects(phone.post(join_card(cast, cast.scud)), f"{cast.phone()}?as={cast.scud}")
    assertContains(phone.get(cast.phone()), "of 66 hp")


def test_a_card_takes_the_seat_from_another_phone_only_when_asked(cast):
    old, new = cast.client_of(cast.scud), Client()
    assertNotContains(new.get(join_card(cast, cast.scud)), "data-at-once")
    new.post(join_card(cast, cast.scud))
    assertContains(new.get(cast.phone()), "of 66 hp")
    assertNotContains(old.get(cast.phone()), "of 66 hp")


def test_a_card_is_good_for_its_own_knight_and_only_while_a_player_has_him(cast):
    key = seats.card_key(cast.tournament, cast.scud)
    assert Client().post(cast.phone("join_card", cast.allycia, key)).status_code == 404
    cast.revise(cast.scud, is_player=False)
    assertContains(Client().post(join_card(cast, cast.scud)), "not a player", status_code=409)
