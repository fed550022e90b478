"""Tests that an idle phone says what it is waiting for, and reveals no secret."""

import re
from random import Random

import pytest

from knights.actions.purse import set_purse
from lists.actions.match.bouts import run_bouts
from lists.actions.match.dice import ride_pass
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from melee.actions.fight import begin_melee, call_time, fight_exchange
from melee.actions.rulings import fight_on_paper
from tests.melee.support import draw_up
from tests.stands.conftest import Guest
from tests.support.cast import Cast
from tests.support.systems import ONE_OF_EACH
from tests.web.access.test_routes import forgotten
from tourney.core.live import board_control

pytestmark = pytest.mark.usefixtures("clock")

RESERVED_FOR_OFFICIALS = "Waiting for the DM"
NEW_EACH_TIME = re.compile(r'data-(once|csrf|revision)="\w+"')


def pages_after(cast, phone, *log_entries):
    """Return the distinct pages that the phone shows after each action, from the same start."""
    pages = set()
    for log_entry in log_entries:
        with forgotten():
            log_entry()
            pages.add(NEW_EACH_TIME.sub("", phone.get(cast.phone()).text))
    return pages


@pytest.fixture
def fighter(cast):
    """Give Allycia's phone, before the first exchange of a melee in which nobody is hurt."""
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    return cast.client_of(cast.allycia)


def lower_the_curtain(ctx):
    board_control.set_scene(ctx, scene="curtain")


@pytest.mark.parametrize(
    ("rules", "hold"),
    [*((rules, board_control.hold) for rules in ONE_OF_EACH), ("adnd1", lower_the_curtain)],
)
def test_under_hold_a_rider_waits_for_the_dm_whatever_has_happened(db, rules, hold):
    cast = Cast(rules=rules)
    phone, match = cast.client_of(cast.allycia), cast.call()
    hold(cast.dm)

    def ride(seed):
        cast.rng = Random(seed)
        ride_pass(cast.dm, match=match, number=1)

    [page] = pages_after(
        cast,
        phone,
        lambda: ride(1),
        lambda: ride(2),
        lambda: declare_result(cast.dm, match=match, winner=Side.BLUE),
        lambda: set_purse(cast.dm, knight=cast.allycia, gold=1),
    )
    assert page.count(RESERVED_FOR_OFFICIALS) == 1
    assert 'class="summons"' not in page


def test_under_hold_an_idle_player_and_a_guest_wait_for_the_dm_whatever_has_happened(cast):
    phones = cast.client_of(cast.allycia), Guest(cast, "Rowena").approved().client
    cast.book(cast.odo, cast.maud)
    board_control.hold(cast.dm)
    log_entries = (
        lambda: run_bouts(cast.dm),
        lambda: cast.call(),
        lambda: set_purse(cast.dm, knight=cast.allycia, gold=1),
    )
    for phone in phones:
        [page] = pages_after(cast, phone, *log_entries)
        assert page.count(RESERVED_FOR_OFFICIALS) == 1


def test_the_roll_box_comes_back_when_the_dm_plays_on(cast):
    phone = cast.client_of(cast.allycia)
    cast.call()
    board_control.hold(cast.dm)
    set_purse(cast.dm, knight=cast.odo, gold=1)
    board_control.play_on(cast.dm)
    page = phone.get(cast.phone()).text
    assert ("Roll d20" in page, 'id="waiting"' in page) == (True, False)


@pytest.mark.parametrize(
    ("pace", "words"), [("stately", "Watch the board"), ("by hand", RESERVED_FOR_OFFICIALS)]
)
def test_a_rider_is_told_whether_the_board_will_move_by_itself(cast, pace, words):
    board_control.set_pace(cast.dm, pace=pace)
    cast.type_dice(cast.call(), 12, 16)
    assert f"<b>{words}</b>" in cast.client_of(cast.allycia).get(cast.phone()).text


def test_a_rider_who_has_rolled_is_told_whose_die_is_missing(cast):
    cast.type_dice(cast.call(), 12)
    assert "Waiting for Scud the Invincible" in cast.client_of(cast.allycia).get(cast.phone()).text


@pytest.mark.parametrize("hold", [board_control.hold, lower_the_curtain])
def test_under_hold_a_fighter_waits_for_the_dm_whatever_has_happened(cast, fighter, hold):
    hold(cast.dm)
    [page] = pages_after(
        cast,
        fighter,
        lambda: fight_exchange(cast.dm, number=1),
        lambda: fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, captive=cast.allycia),
        lambda: call_time(cast.dm),
        lambda: set_purse(cast.dm, knight=cast.odo, gold=1),
    )
    assert page.count(RESERVED_FOR_OFFICIALS) == 1
    assert "out of the fight" not in page


def test_a_captive_is_still_out_of_the_fight_under_hold(cast, fighter):
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, captive=cast.allycia)
    board_control.hold(cast.dm)
    fight_exchange(cast.dm, number=1)
    assert (
        "You are captured by Scud the Invincible, and out of the fight"
        in fighter.get(cast.phone()).text
    )


@pytest.mark.parametrize("order", ["aid {odo}", "guard {odo}", "attack {scud}", "retire"])
def test_the_order_that_was_given_is_the_one_button_shown_as_pressed(cast, fighter, order):
    order = order.format(odo=cast.odo, scud=cast.scud)
    fighter.post(cast.phone("order", 1, cast.allycia), {"order": order})
    page = fighter.get(cast.phone()).text
    assert re.findall(r'value="([^"]+)" aria-pressed="true"', page) == [order]
