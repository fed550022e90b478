"""Tests actions on knights: entry fees, healing, repairs and seats."""

import pytest

from knights.actions import seats
from knights.actions.healing import set_condition
from knights.actions.roster import add_knights
from knights.selectors.entry import FeeTerms
from knights.selectors.knights import chest
from knights.selectors.seats import actor_for_phone
from lists.actions.entry import admit, admit_everyone, withdraw
from tests.support.factories import KnightDraftFactory, sheet
from tourney.core.errors import Forbidden, InvalidInput, Refused
from tourney.core.log.actions import ActionContext

FEES_SO_FAR = 600 + 800 + 500 + 500


@pytest.fixture
def pauper(cast):
    return add_knights(cast.dm, arrivals=[KnightDraftFactory(name="Piers", purse=120)])[0]


def test_the_fee_is_a_hundred_a_level_and_goes_to_the_host(cast):
    assert cast.knight(cast.allycia).entry.fee == 600
    assert cast.knight(cast.allycia).purse == 3_000 - 600
    assert chest(cast.scope) == FEES_SO_FAR


def test_the_host_can_ask_a_higher_rate(cast):
    cast.change_settings(fee_rate=250)
    assert cast.knight(cast.enter(level=4)).entry.fee == 1_000


def test_a_knight_who_cannot_pay_waits_for_the_dm(cast, pauper):
    with pytest.raises(Refused, match="without your ruling"):
        admit_everyone(cast.dm)
    with pytest.raises(Refused, match="Piers has 120 gp, and the fee is 500"):
        admit(cast.dm, knight=pauper)


@pytest.mark.parametrize(("terms", "fee"), [(FeeTerms.SPONSORED, 500), (FeeTerms.LET_OFF, 0)])
def test_a_knight_can_be_sponsored_or_let_off(cast, pauper, terms, fee):
    admit(cast.dm, knight=pauper, terms=terms)
    assert (cast.knight(pauper).is_entered, cast.knight(pauper).purse) == (True, 120)
    assert chest(cast.scope) == FEES_SO_FAR + fee


def test_the_fee_never_comes_back_and_is_not_paid_twice(cast):
    withdraw(cast.dm, knight=cast.odo)
    assert not cast.knight(cast.odo).is_entered
    admit(cast.dm, knight=cast.odo)
    assert (cast.knight(cast.odo).is_entered, chest(cast.scope)) == (True, FEES_SO_FAR)


def test_a_knight_who_gains_a_level_keeps_his_class_and_fee(cast):
    scud = cast.knight(cast.scud)
    cast.revise(scud.id, sheet=sheet(level=9))
    scud = cast.knight(cast.scud)
    assert (scud.level, scud.jousting_class, scud.entry.fee) == (9, "Knight Bachelor", 800)


def test_no_two_knights_share_a_name_or_arms(cast):
    with pytest.raises(Refused, match="already a knight called ALLYCIA"):
        add_knights(cast.dm, arrivals=[KnightDraftFactory(name="ALLYCIA")])
    with pytest.raises(Refused, match="Sir Odo already bears those arms"):
        add_knights(cast.dm, arrivals=[KnightDraftFactory(arms=cast.knight(cast.odo).arms)])


def test_the_dm_heals_and_mends_but_not_past_whole(cast):
    set_condition(cast.dm, knight=cast.allycia, hp=10, armour=3)
    assert (cast.knight(cast.allycia).hp, cast.knight(cast.allycia).armour_left) == (10, 3)
    with pytest.raises(InvalidInput, match="at most 61"):
        set_condition(cast.dm, knight=cast.allycia, hp=62)


def test_a_seat_cannot_be_taken_from_another_phone_until_the_dm_frees_it(cast):
    cast.player(cast.scud)
    guest = ActionContext(cast.tournament, actor_for_phone(cast.tournament, "another phone"))
    with pytest.raises(Refused, match="Another phone holds"):
        seats.take_seat(guest, knight=cast.scud)
    with pytest.raises(Forbidden):
        seats.free_seat(guest, character=cast.scud)
    seats.free_seat(cast.dm, character=cast.scud)
    seats.take_seat(guest, knight=cast.scud)
    assert actor_for_phone(cast.tournament, "another phone").knights == {cast.scud}


def test_only_the_dm_gives_a_phone_a_non_player_knight(cast):
    player = cast.player(cast.scud)
    with pytest.raises(Refused, match="not a player's knight"):
        seats.take_seat(player, knight=cast.odo)
    seats.move_seat(cast.dm, knight=cast.scud, to=cast.odo)
    assert actor_for_phone(cast.tournament, player.actor.phone).knights == {cast.odo}
