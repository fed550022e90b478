"""Tests the action log: numbering, double taps, undo and redo."""

import pytest

from knights.actions.purse import set_purse
from knights.models import PurseLine
from tests.support.cast import ARTICLE_DICE, Cast, active_rows
from tourney.core.errors import AlreadyDone, Forbidden, Refused
from tourney.core.log import undo
from tourney.core.log.actions import DM, ActionContext, action


def test_an_action_has_a_number_an_actor_and_words(cast):
    set_purse(cast.dm, knight=cast.scud, gold=5)
    log_entry = cast.tournament.log_entries.last()
    assert (log_entry.number, log_entry.actor) == (2, "The DM")
    assert log_entry.words == "The purse of Scud the Invincible goes from 3,200 to 5 gp."


def test_a_double_tap_counts_once(cast):
    set_purse(ActionContext(cast.tournament, DM, key="one tap"), knight=cast.scud, gold=5)
    set_purse(cast.dm, knight=cast.scud, gold=9)
    with pytest.raises(AlreadyDone):
        set_purse(ActionContext(cast.tournament, DM, key="one tap"), knight=cast.scud, gold=5)
    assert cast.knight(cast.scud).purse == 9


def test_an_action_that_refuses_halfway_leaves_nothing(cast):
    @action
    def rob_and_repent(ctx):
        set_purse(ctx, knight=cast.scud, gold=0)
        raise Refused("No.")

    before, revision = active_rows(cast.tournament), cast.tournament.revision
    with pytest.raises(Refused):
        rob_and_repent(cast.dm)
    assert (active_rows(cast.tournament), cast.tournament.revision) == (before, revision)


def test_rows_are_never_changed_or_deleted(cast):
    line = PurseLine.objects.first()
    with pytest.raises(TypeError, match="never changed"):
        line.save()
    with pytest.raises(TypeError, match="never deleted"):
        line.delete()


def test_an_undone_action_stays_on_the_record(cast):
    set_purse(cast.dm, knight=cast.scud, gold=5)
    cast.undo()
    assert cast.knight(cast.scud).purse == 3_200
    assert [log_entry.is_active for log_entry in cast.tournament.log_entries.all()] == [True, False]
    assert PurseLine.with_undone.filter(is_active=False).get().gold == -3_195


def test_redo_keeps_the_dice(cast):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE)
    after = active_rows(cast.tournament)
    for _ in ARTICLE_DICE:
        cast.undo()
    assert cast.replay(match).dice == {}
    for _ in ARTICLE_DICE:
        cast.redo()
    assert active_rows(cast.tournament) == after


def test_undo_refuses_an_action_that_is_not_the_latest(cast):
    set_purse(cast.dm, knight=cast.scud, gold=5)
    set_purse(cast.dm, knight=cast.odo, gold=6)
    with pytest.raises(Refused, match="must be undone first: The purse of Sir Odo"):
        undo.undo(cast.dm, number=2)


def test_a_double_tap_on_undo_undoes_one_action(cast):
    set_purse(cast.dm, knight=cast.scud, gold=5)
    set_purse(cast.dm, knight=cast.scud, gold=6)
    undo.undo(cast.dm, number=3)
    with pytest.raises(AlreadyDone):
        undo.undo(cast.dm, number=3)
    assert cast.knight(cast.scud).purse == 5


def test_redo_refuses_once_the_game_has_moved_on_and_returns_when_that_is_undone(cast):
    set_purse(cast.dm, knight=cast.scud, gold=5)
    cast.undo()
    set_purse(cast.dm, knight=cast.scud, gold=6)
    assert undo.redoable(cast.tournament) is None
    with pytest.raises(Refused, match="moved on"):
        undo.redo(cast.dm, number=2)
    cast.undo()
    assert undo.redoable(cast.tournament).number == 3


def test_creating_the_tournament_cannot_be_undone(cast):
    assert undo.undoable(cast.tournament) is None
    with pytest.raises(Refused, match="cannot be undone"):
        undo.undo(cast.dm, number=1)


def test_only_the_dm_undoes(cast):
    set_purse(cast.dm, knight=cast.scud, gold=5)
    with pytest.raises(Forbidden):
        undo.undo(cast.player(cast.scud), number=2)


def test_one_tournament_cannot_reach_anothers_knights(cast):
    other = Cast()
    with pytest.raises(Refused, match="not at this tournament"):
        set_purse(cast.dm, knight=other.scud, gold=0)
