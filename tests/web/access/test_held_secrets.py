"""Tests that what the board has yet to show changes nothing sent to a phone or a marshal."""

from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from knights.actions.healing import set_condition
from knights.actions.purse import set_purse
from knights.actions.roster import unmask
from lists.actions.booking import pair
from lists.actions.judges import call_foul
from lists.actions.match.attempts import call_match
from lists.actions.match.dice import ride_pass
from lists.actions.match.modifiers import give_bonus
from lists.actions.match.overrides import declare_result, set_die
from lists.selectors.match.progress import find_dice
from lists.systems.sides import Side
from tests.support.cast import Cast
from tests.support.services import rewind_ids
from tests.support.systems import ONE_OF_EACH
from tests.web.access import scenes
from tests.web.access.table import ROUTES
from tests.web.access.test_routes import EVERY_ROUTE, Person, fields, forgotten, usual_ids
from tests.web.access.test_secrets import NEW_EACH_TIME, differences
from tourney.core.access.marshals import marshal_key
from tourney.core.live import board_control
from tourney.engine.modifiers import Amount
from tourney.engine.settings import LanceHead, Penalty

pytestmark = pytest.mark.usefixtures("clock")

WAYS_TO_HOLD = {
    "hold": board_control.hold,
    "curtain": lambda dm: board_control.set_scene(dm, scene="curtain"),
}
PHONE_POSTS = [(n, r) for n, r in EVERY_ROUTE if n in ROUTES and ROUTES[n].posts is not None]


def answers(cast, client, ids, routes=PHONE_POSTS):
    """Open and post each route as if it were the only one tried."""
    person, found = Person(client, join=cast.tournament.join_code), {}
    for name, route in routes:
        address = person.address(route, ids)
        with forgotten():
            both = client.get(address), client.post(address, fields(ROUTES[name], ids))
        found[route] = [(one.status_code, NEW_EACH_TIME.sub("", one.text)) for one in both]
    return found


def in_each_world(cast, look, *secrets):
    seen = []
    for secret in secrets:
        cast.rng = Random(1)
        rewind_ids()
        with forgotten():
            secret(cast)
            seen.append(look())
    return seen


def won_by(side, match):
    def ride(cast):
        seed = find_dice(cast.replay(match), side, Random(1))
        declare_result(cast.dm, match=match, winner=side, seed=seed)

    return ride


def disqualify(cast, knight):
    call_foul(cast.dm, knight=knight, name="Poison", penalty=Penalty.DISQUALIFICATION)


@pytest.mark.parametrize("way", WAYS_TO_HOLD)
@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_held_result_changes_no_page(db, rules, way):
    cast = Cast(rules=rules)
    cast.change_settings(ransom=True)
    match = cast.call(cast.scud, cast.odo)
    WAYS_TO_HOLD[way](cast.dm)

    def story(cast, side):
        won_by(side, match)(cast)
        yield

    assert differences(cast, story, *Side) == set()


@pytest.mark.parametrize("way", [*WAYS_TO_HOLD, "the usual pace"])
@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_result_not_yet_shown_changes_no_answer_to_its_riders_phone(db, rules, way):
    cast = Cast(rules=rules)
    cast.change_settings(ransom=True, foot_combat=True)
    phone = cast.client_of(cast.allycia)
    if rules == "adnd1":
        scenes.dented(cast)
    ids = usual_ids(cast) | scenes.challenged(cast) | {"match": cast.call(cast.allycia, cast.odo)}
    board_control.set_pace(cast.dm, pace="stately")
    WAYS_TO_HOLD.get(way, bool)(cast.dm)
    secrets = [won_by(side, ids["match"]) for side in Side]
    won, lost = in_each_world(cast, lambda: answers(cast, phone, ids), *secrets)
    assert won == lost


def nothing_of_note(cast):
    for gold in (1, 2, 3):
        set_purse(cast.dm, knight=cast.maud, gold=gold)


def ruin(cast):
    set_purse(cast.dm, knight=cast.allycia, gold=0)
    cast.revise(cast.odo, name="Sir Edric")
    disqualify(cast, cast.odo)


SCENES = dict.fromkeys(ROUTES[name].scene for name, _ in PHONE_POSTS)


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene.__name__)
def test_a_held_ruling_changes_no_answer_to_a_post_that_would_have_been_lawful(cast, scene):
    phone = cast.client_of(cast.allycia)
    ids = usual_ids(cast) | scene(cast)
    routes = [(name, route) for name, route in PHONE_POSTS if ROUTES[name].scene is scene]
    board_control.hold(cast.dm)
    one, other = in_each_world(
        cast, lambda: answers(cast, phone, ids, routes), nothing_of_note, ruin
    )
    assert one == other


def test_the_same_ruling_is_noticed_once_it_has_been_shown(cast):
    phone, ids = cast.client_of(cast.allycia), usual_ids(cast)
    one, other = in_each_world(cast, lambda: answers(cast, phone, ids), nothing_of_note, ruin)
    assert "Sir Edric is disqualified" in str(other)
    assert "Sir Edric" not in str(one)


@pytest.fixture
def behind_a_pass(cast):
    """Set the board to show Scud against Maud, at its usual pace."""
    board_control.set_pace(cast.dm, pace="stately")
    ride_pass(cast.dm, match=cast.call(cast.scud, cast.maud), number=1)
    assert cast.scope.reveal.held


def touch_odo(cast):
    address = cast.phone("touch", cast.allycia, cast.odo)
    return cast.client_of(cast.allycia).post(address, {"lances": "blunt"})


def test_a_pass_between_others_holds_up_no_challenge(cast, behind_a_pass):
    assert touch_odo(cast).status_code == 204
    assert cast.public.latest_challenge.reply == "accepted"


def test_a_refusal_does_not_give_a_ruling_that_waits_behind_a_pass(cast, behind_a_pass):
    disqualify(cast, cast.odo)
    assert "The board has more to show" in touch_odo(cast).text


@pytest.mark.parametrize("is_held", [True, False])
def test_a_declined_challenge_does_not_name_a_knight_before_the_board_unmasks_him(
    cast, request, is_held
):
    cast.revise(cast.odo, about={"alias": "The Black Knight"})
    set_condition(cast.dm, knight=cast.odo, hp=1)
    board_control.hold(cast.dm) if is_held else request.getfixturevalue("behind_a_pass")
    unmask(cast.dm, knight=cast.odo)
    assert "Odo" not in touch_odo(cast).text + Client().get(cast.board).text
    assert cast.state.challenges == []


def test_a_repair_costs_what_the_button_said_or_is_refused(cast):
    phone, address = cast.client_of(cast.allycia), cast.phone("repair", cast.allycia)
    set_purse(cast.dm, knight=cast.allycia, gold=9_000)
    full = cast.knight(cast.allycia).sheet.armour_points
    set_condition(cast.dm, knight=cast.allycia, hp=40, armour=full - 4)
    board_control.hold(cast.dm)
    set_condition(cast.dm, knight=cast.allycia, hp=40, armour=full - 12)
    assert "2,400" not in phone.post(address, {"price": 800}).text
    board_control.play_on(cast.dm)
    assert "The price is now 2,400 gp, not 800." in phone.post(address, {"price": 800}).text
    assert cast.knight(cast.allycia).purse == 9_000
    assert phone.post(address, {"price": 2_400}).status_code == 204
    assert cast.knight(cast.allycia).purse == 6_600


class Marshalled:
    """Two lists with a match called on each, and the marshal of Allycia's."""

    def __init__(self, rules="adnd1"):
        self.cast = cast = Cast(rules=rules)
        cast.change_settings(lists=2)
        self.his, self.other = cast.call(), cast.call(cast.odo, cast.maud)
        self.client = Client()
        self.client.get(reverse("marshal", args=[marshal_key(cast.tournament, 1), cast.id]))

    def page(self):
        page = self.client.get(self.cast.console("list", 1))
        assert page.status_code == 200
        return NEW_EACH_TIME.sub("", page.text)

    def post(self, route, *ids, **typed):
        return self.client.post(self.cast.console(route, *ids), typed)


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_marshal_sees_no_held_result_of_another_list_and_rides_on(db, rules):
    marshalled = Marshalled(rules)
    board_control.hold(marshalled.cast.dm)

    def look():
        return marshalled.page(), marshalled.post("ride", marshalled.his, 1).status_code

    one, other = in_each_world(
        marshalled.cast, look, *(won_by(side, marshalled.other) for side in Side)
    )
    assert one == other
    assert one[1] == 204


def test_a_marshal_sees_his_own_list_while_the_reveal_is_held(db):
    marshalled = Marshalled()
    board_control.hold(marshalled.cast.dm)
    marshalled.post("declare", marshalled.his, winner=0, ridden="no")
    assert "Allycia has the better of Scud" in marshalled.page()


def test_a_marshals_page_survives_a_match_that_rests_on_a_held_booking(db):
    marshalled = Marshalled()
    cast = marshalled.cast
    board_control.hold(cast.dm)
    declare_result(cast.dm, match=marshalled.his, winner=Side.RED)
    match = pair(cast.dm, red=cast.enter("Sir Late"), blue=cast.scud, lances=LanceHead.BLUNT).pk
    call_match(cast.dm, match=match)
    won_by(Side.RED, match)(cast)
    assert "Sir Late" not in marshalled.page()


def test_a_marshal_sees_no_set_die_or_hidden_bonus(db):
    marshalled = Marshalled()
    where = {"match": marshalled.his, "side": Side.RED, "purpose": "attack"}

    def meddle(amount):
        def secret(cast):
            give_bonus(cast.dm, amount=Amount(amount), name=f"hex {amount}", hidden=True, **where)
            set_die(cast.dm, value=10 + amount, **where)

        return secret

    def look():
        before = marshalled.page()
        marshalled.post("die", marshalled.his, 1, Side.RED, "attack", value=17)
        waiting = marshalled.page()
        marshalled.post("die", marshalled.his, 1, Side.BLUE, "attack", value=1)
        return before, waiting, marshalled.page()

    one, other = in_each_world(marshalled.cast, look, meddle(-4), meddle(2))
    assert one == other


@pytest.mark.parametrize("log_entry", ["a set die", "a disqualification"])
def test_a_marshal_can_neither_undo_nor_redo_what_the_dm_did(db, log_entry):
    marshalled = Marshalled()
    cast = marshalled.cast
    marshalled.post("toyle", marshalled.his, Side.RED)
    if log_entry == "a set die":
        set_die(cast.dm, match=marshalled.his, side=Side.RED, purpose="attack", value=13)
    else:
        how = {"name": "Poison", "penalty": Penalty.DISQUALIFICATION}
        call_foul(cast.dm, knight=cast.scud, match=marshalled.his, **how)
    number = cast.tournament.log_entries.last().number
    assert marshalled.post("undo", number).status_code == 403
    assert marshalled.post("undo", number - 1).text.endswith("ask the DM.")
    cast.undo()
    assert marshalled.post("redo", number).status_code == 403
    assert marshalled.post("undo", number - 1).status_code == 204


def test_a_marshal_can_give_only_an_open_bonus(db):
    marshalled = Marshalled()
    bonus = {"side": 0, "purpose": "attack", "amount": 1, "name": "luck"}
    assert marshalled.post("bonus", marshalled.his, hidden="on", **bonus).status_code == 403
    assert marshalled.post("bonus", marshalled.his, **bonus).status_code == 204
