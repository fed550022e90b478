"""Tests the slots of a match, and the rows that point to them."""

import pytest

from knights.actions.purse import set_purse
from lists.actions.booking import cancel_match
from lists.actions.judges import strike_toyle
from lists.actions.match.dice import cast_die
from lists.actions.match.overrides import declare_result
from lists.models import Result, Roll, Slot, ToyleStrike
from lists.selectors.match.replay import MatchReplay
from lists.systems.sides import Side
from tests.support.cast import Cast
from tourney.core.log.undo_conflicts import UndoConflicts


def test_a_booking_puts_each_knight_in_a_slot_and_an_undo_empties_them(cast):
    match = cast.book(cast.scud, cast.allycia)
    slots = Slot.objects.values_list("match", "position", "knight")
    assert list(slots) == [(match, 0, cast.scud), (match, 1, cast.allycia)]
    cast.undo()
    assert list(slots.all()) == []


def test_a_roll_a_strike_and_a_win_belong_to_the_riders_slot(cast):
    match = cast.call(cast.allycia, cast.scud)
    cast_die(cast.dm, match=match, number=1, side=Side.BLUE, purpose="attack", value=7)
    strike_toyle(cast.dm, match=match, side=Side.BLUE)
    declare_result(cast.dm, match=match, winner=Side.BLUE)
    slots = Roll.objects.get().slot, ToyleStrike.objects.get().slot, Result.objects.get().winner
    assert set(slots) == {Slot.objects.get(knight=cast.scud)}


@pytest.mark.parametrize(
    ("knight", "overlaps"), [("allycia", True), ("scud", True), ("odo", False)]
)
def test_a_row_about_a_match_affects_both_its_riders_and_nobody_else(cast, knight, overlaps):
    cancel_match(cast.dm, match=cast.book(cast.allycia, cast.scud))
    set_purse(cast.dm, knight=getattr(cast, knight), gold=12_345)
    entries = list(cast.tournament.log_entries.all())[-2:]
    assert UndoConflicts(cast.tournament, entries).overlap(*entries) is overlaps


def test_another_tournaments_match_cannot_be_replayed(cast):
    match = cast.call()
    assert MatchReplay.of(Cast().state.scope, match) is None
