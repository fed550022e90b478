"""What is recalled is always what a fresh reading would find."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from knights.actions.purse import set_purse
from lists.field import Field
from tests.cast import Cast
from tests.moves import random_move
from tourney.core import steering, undo
from tourney.core.models import Tournament
from tourney.core.refusals import AlreadyDone, Refused
from tourney.core.sight import Sight, one_moment


def reading(sight):
    field = Field(sight)
    return field.customs, sight.today, field.knights, field.fixtures, field.touches, field.offences


def recollection(cast, look=Sight):
    with one_moment():
        return reading(look(Tournament.objects.get(pk=cast.id)))


@pytest.mark.parametrize("seed", range(2))
def test_through_random_play_undo_and_a_slow_reveal(db, clock, seed):
    cast, rng = Cast(seed), Random(seed)
    steering.set_pace(cast.dm, pace="stately")
    for _ in range(80):
        with suppress(Refused, AlreadyDone):
            if (chance := rng.random()) < 0.15 and (deed := undo.undoable(cast.tournament)):
                undo.undo(cast.dm, number=deed.number)
            elif chance < 0.25 and (deed := undo.redoable(cast.tournament)):
                undo.redo(cast.dm, number=deed.number)
            else:
                move, arguments = random_move(cast, rng)
                move(cast.dm, **arguments)
        clock(rng.choice([0, 2, 30]))
        for look in (Sight, Sight.of_the_room):
            assert recollection(cast, look) == reading(look(cast.tournament))


def test_a_change_that_is_rolled_back_is_forgotten(cast):
    before = recollection(cast)
    with transaction.atomic():
        set_purse(cast.dm, knight=cast.scud, gold=1)
        assert recollection(cast) != before
        transaction.set_rollback(True)
    set_purse(cast.dm, knight=cast.scud, gold=2)
    assert recollection(cast)[2][cast.scud].purse == 2


def test_after_a_die_only_the_tournament_and_its_seats_are_read(cast, django_assert_num_queries):
    match = cast.call()
    recollection(cast)
    cast.type_dice(match, 1)
    with one_moment(), django_assert_num_queries(2):
        reading(Sight(Tournament.objects.get(pk=cast.id)))
