"""Tests that guests wager on the melee, follow it and cheer."""

import pytest

from lists.actions.entry import withdraw
from lists.systems.sides import Side
from melee.actions.fight import begin_melee, call_time
from melee.actions.muster import move_to_side
from melee.actions.rulings import enter_capture
from tests.melee.support import draw_up, melee
from tests.stands.conftest import Guest
from tourney.core.errors import Refused
from tourney.prizes.actions.wagers import lay_melee_wager
from tourney.prizes.selectors.melee_wagers import melee_offers
from tourney.prizes.selectors.wagers import WagerBook


@pytest.fixture
def wat(cast):
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    return Guest(cast, "Wat")


def wager(cast, guest, on):
    address = cast.phone("melee_wager", guest.id, on, melee_offers(melee(cast))[str(on)].odds.slug)
    assert address in guest.client.get(cast.phone()).text
    assert "You have" in guest.client.get(address).text
    assert guest.client.post(address, {"stake": 100}).status_code == 204


def states(cast):
    return [ticket.state for ticket in WagerBook(cast.state).tickets]


def test_a_guest_backs_a_side_and_a_champion_and_is_paid_when_it_ends(cast, wat):
    wager(cast, wat, "red")
    wager(cast, wat, cast.scud)
    with pytest.raises(Refused, match="such a wager already"):
        lay_melee_wager(cast.dm, guest=wat.id, on="blue", stake=10)
    begin_melee(cast.dm)
    enter_capture(cast.dm, captor=cast.odo, captive=cast.maud)
    page = wat.client.get(cast.phone()).text
    assert ("Sir Odo captures Dame Maud!" in page, f'data-cheer="{cast.scud}"' in page) == (1, 1)
    call_time(cast.dm)
    assert (states(cast), wat.state.purse) == (["won", "lost"], 500 - 200 + 100 + 120)
    assert "You win 120 gp" in wat.client.get(cast.phone()).text


def test_the_book_closes_when_the_melee_begins_and_a_draw_returns_the_stakes(cast, wat):
    wager(cast, wat, "blue")
    begin_melee(cast.dm)
    with pytest.raises(Refused, match="until it begins"):
        lay_melee_wager(cast.dm, guest=wat.id, on=str(cast.odo), stake=10)
    call_time(cast.dm)
    assert (states(cast), wat.state.purse) == (["returned"], 500)


@pytest.mark.parametrize(
    "change",
    [
        lambda cast: move_to_side(cast.dm, knight=cast.odo, side=Side.BLUE),
        lambda cast: cast.change_settings(melee=False),
    ],
)
def test_a_change_of_sides_or_no_melee_at_all_hands_the_stake_back(cast, wat, change):
    wager(cast, wat, "red")
    change(cast)
    assert (states(cast), wat.state.purse) == (["struck"], 500)


def test_the_dm_wagers_for_a_guest_without_a_phone(cast, dm, wat):
    address = cast.console("melee_wager", wat.id)
    assert address in dm.get(cast.console("stands")).text
    assert dm.post(address, {"on": "blue", "stake": 30}).status_code == 204
    assert "30 gp on the side of Scud the Invincible" in dm.get(cast.console("stands")).text


def test_a_withdrawal_hands_back_the_wagers_before_it_and_not_those_after(cast, wat):
    wager(cast, wat, "red")
    withdraw(cast.dm, knight=cast.maud)
    wager(cast, wat, "red")
    begin_melee(cast.dm)
    assert states(cast) == ["struck", "open"]
