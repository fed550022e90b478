"""Tests the chronicle, the knights' cards and the print sheets."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from knights.selectors.seats import card_key
from lists.actions.match.dice import cast_die
from lists.actions.match.overrides import declare_result
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, Cast
from tests.support.systems import ONE_OF_EACH
from tourney.core.live import board_control

PAGES = ["chronicle", "cards", "card", "roll", "order", "score_sheet"]
WINS = "Allycia unhorses Scud the Invincible and wins."


def keepsake(cast, name, knight=None, **query):
    ids = [knight or cast.allycia] if name == "card" else []
    return Client().get(
        reverse(f"keepsakes:{name}", args=[cast.tournament.watch_code, *ids]), query
    )


def join_card(cast, knight):
    return cast.phone("join_card", knight, card_key(cast.tournament, knight))


def test_the_chronicle_tells_every_match_and_paints_the_players(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    cast.beat(cast.odo, cast.maud)
    cast.beat(cast.allycia, cast.odo)
    page = keepsake(cast, "chronicle")
    assertContains(page, '<figure class="miniature">', count=2)
    assertContains(page, WINS)
    assertContains(page, "Sir Odo has the better of Dame Maud")
    assertContains(page, "one rider was borne to the ground")


def test_two_falls_are_counted_and_told_when_points_decide_the_match(db):
    cast = Cast(rules="chainmail")
    cast.type_dice(cast.call(), "helm, shield high", "fess pale, shield high")
    assert cast.state.last.outcome.reason == "points"
    assertContains(keepsake(cast, "chronicle"), "two riders were borne to the ground")
    assertContains(keepsake(cast, "card"), "on points. Both were unhorsed.")
    cast.undo()
    assert keepsake(cast, "chronicle").context["history"].falls == 0


@pytest.mark.parametrize(("dice", "falls"), [(4, 0), (6, 1)])
def test_a_fall_counts_though_the_dm_ends_the_match_in_mid_pass(cast, dice, falls):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE[:dice])
    declare_result(cast.dm, match=match, winner=Side.BLUE)
    assert keepsake(cast, "chronicle").context["history"].falls == falls


def test_the_chronicle_tells_every_blow_that_wounded_on_foot(db):
    cast = Cast(rules="foot")
    match = cast.call()
    while (replay := cast.replay(match)).awaited:
        prompt = replay.awaited[0]
        where = {"number": replay.number, "side": prompt.slot, "purpose": prompt.purpose}
        cast_die(cast.dm, match=match, value=prompt.asks.roll(cast.rng), **where)
    told = re.findall(r"swings the axe at [^<]+ takes (\d+)", keepsake(cast, "chronicle").text)
    assert sum(map(int, told)) == sum(tally.wounds for tally in replay.tallies) > 0


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_the_score_sheet_has_a_box_for_each_roll_and_no_lances_unless_they_differ(db, rules):
    system, page = SYSTEMS[rules], keepsake(Cast(rules=rules), "score_sheet")
    headings = set(re.findall(r"<th\b[^>]*>([^<]+)", page.text))
    choices = [] if system.is_turn_based else [choice.capitalize() for choice in system.choices]
    assert headings >= {*map(str, system.rolls.values()), *choices}
    assert ('"blank">Lances' in page.text) == system.has_lance_heads


def test_the_chainmail_score_sheet_has_the_matrix(db):
    page = keepsake(Cast(rules="chainmail"), "score_sheet")
    cells = "".join(f"<td>{cell}</td>" for cell in [*"MMMHUM", "4 5 6"])
    assertContains(page, f"Helm</th>{cells}")
    assertContains(page, "<b>U</b> unhorses, +20")


def test_a_foot_combat_beside_the_jousts_has_a_score_sheet_too(cast):
    assertNotContains(keepsake(cast, "score_sheet"), "Defence")
    cast.change_settings(foot_combat=True)
    for heading in ("Saddle", "Defence"):
        assertContains(keepsake(cast, "score_sheet"), heading)


def test_each_list_has_an_order_of_its_own(cast):
    cast.change_settings(lists=2)
    first, second = cast.call(), cast.call(cast.odo, cast.maud)
    declare_result(cast.dm, match=second, winner=Side.RED)
    third = cast.book(cast.maud, cast.odo)
    page = keepsake(cast, "order")
    listed = {number: [m.id for m, _ in matches] for number, matches, _ in page.context["lists"]}
    assert listed == {1: [first], 2: [second, third]}
    assertContains(page, "The Order of Day One, Arena 2")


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
    hidden = ["Sir Odo", cast.knight(cast.odo).true_arms.code, "The DM declares", "full plate"]
    for secret in [*hidden, tournament.join_code, tournament.board_code, '<img src="/static/x']:
        assertNotContains(page, secret)


@pytest.mark.parametrize("name", PAGES[:-1])
def test_no_keepsake_runs_ahead_of_the_board(cast, clock, name):
    board_control.set_pace(cast.dm, pace="stately")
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


def test_the_days_order_has_what_is_ridden_in_progress_and_to_come(cast):
    matches = [cast.beat(cast.odo, cast.maud), cast.call(), cast.book(cast.scud, cast.odo)]
    [(_, listed, _)] = keepsake(cast, "order").context["lists"]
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
    assert not cast.knight(cast.scud).is_seated
    assertRedirects(phone.post(join_card(cast, cast.scud)), f"{cast.phone()}?as={cast.scud}")
    assertContains(phone.get(cast.phone()), "of 66 hp")


def test_a_card_takes_the_seat_from_another_phone_only_when_asked(cast):
    old, new = cast.client_of(cast.scud), Client()
    assertNotContains(new.get(join_card(cast, cast.scud)), "data-at-once")
    new.post(join_card(cast, cast.scud))
    assertContains(new.get(cast.phone()), "of 66 hp")
    assertNotContains(old.get(cast.phone()), "of 66 hp")


def test_a_card_is_good_for_its_own_knight_and_only_while_a_player_has_him(cast):
    key = card_key(cast.tournament, cast.scud)
    assert Client().post(cast.phone("join_card", cast.allycia, key)).status_code == 404
    cast.revise(cast.scud, is_player=False)
    assertContains(Client().post(join_card(cast, cast.scud)), "not a player", status_code=409)
