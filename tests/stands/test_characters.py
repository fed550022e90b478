"""Tests that guests and knights are both characters, and that neither passes for the other."""

import pytest
from asgiref.sync import async_to_sync

from knights.actions.purse import set_purse
from knights.actions.roster import new_revision
from knights.actions.seats import free_seat
from knights.heraldry import PLAIN
from knights.selectors.seats import actor_for_phone
from tests.support.cast import Cast
from tests.support.factories import KnightDraftFactory
from tourney.core.errors import Refused
from tourney.core.log.actions import action
from tourney.stands.actions.guests import join_the_stands, set_guest_purse
from tourney.stands.cheers import _cheerable_knights
from tourney.web.files.spreadsheets import accounts


def test_a_guest_who_is_given_a_sheet_keeps_his_purse_and_seat(cast, rowena):
    @action
    def give_a_sheet(ctx):
        ctx.log("Rowena is knighted.")
        ctx.write(new_revision(rowena.id, KnightDraftFactory(name="Dame Rowena"), PLAIN))

    phone = rowena.client.session["phone"]
    assert actor_for_phone(cast.tournament, phone).knights == set()
    give_a_sheet(cast.dm)
    assert actor_for_phone(cast.tournament, phone).knights == {rowena.id}
    assert cast.knight(rowena.id).purse == 500


def test_a_guest_is_no_knight_and_a_knight_no_guest(cast, rowena):
    with pytest.raises(Refused, match="knight is not at"):
        set_purse(cast.dm, knight=rowena.id, gold=1)
    with pytest.raises(Refused, match="guest is not at"):
        set_guest_purse(cast.dm, guest=cast.scud, gold=1)
    assert rowena.client.post(cast.phone("take_seat", rowena.id)).status_code == 409


def test_only_knights_can_be_cheered(transactional_db):
    cast = Cast()
    join_the_stands(cast.dm, name="Wat")
    assert async_to_sync(_cheerable_knights)(cast.id) == cast.state.knights.keys()


def test_the_seat_of_another_tournaments_guest_cannot_be_freed(rowena):
    with pytest.raises(Refused, match="not at this tournament"):
        free_seat(Cast().dm, character=rowena.id)
    assert rowena.state.phone


def test_the_accounts_list_the_purses_of_knights_and_the_chest(cast, rowena):
    rowena.wager(cast.book(), cast.scud, 50)
    assert [row[1:4] for row in accounts(cast.state) if "Staked" in row[2]] == [
        ["The host's chest", "Staked on Scud the Invincible", 50]
    ]
