"""Tests correcting an old die or result, and the wounds and wear that follow from it."""

import pytest

from knights.actions.healing import repair_armour, set_condition
from knights.actions.purse import set_purse
from lists.actions.days import Healing, Mending, end_day
from lists.actions.match.corrections import correct_die, correct_result
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, active_rows
from tourney.core.errors import InvalidInput, Refused

RED, BLUE = Side


@pytest.fixture
def article(cast):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE)
    return match


def correct(cast, match, side, purpose, value, number=1):
    correct_die(cast.dm, match=match, number=number, side=side, purpose=purpose, value=value)


def awaited(cast, match):
    return [(prompt.slot, prompt.purpose) for prompt in cast.replay(match).awaited]


def test_a_corrected_die_changes_the_wounds_and_keeps_the_later_dice(cast, article):
    correct(cast, article, RED, "damage", 9)
    assert (cast.knight(cast.scud).hp, cast.knight(cast.allycia).hp) == (39, 46)
    assert (cast.record(cast.allycia), cast.state.in_progress) == ((1, 0), None)


def test_dice_that_are_newly_needed_are_asked_for(cast, article):
    correct(cast, article, RED, "save", 2)
    assert (awaited(cast, article), cast.record(cast.allycia)) == ([(RED, "fall")], (0, 0))
    cast.type_dice(article, 4)
    assert cast.record(cast.allycia) == cast.record(cast.scud) == (0, 1)
    assert (cast.knight(cast.allycia).hp, cast.knight(cast.scud).hp) == (44, 47)


def test_the_dice_of_later_passes_are_kept_beyond_a_newly_needed_one(cast):
    match = cast.call()
    cast.type_dice(match, 1, 1, *ARTICLE_DICE)
    correct(cast, match, RED, "attack", 20)
    cast.type_dice(match, 3, 20, 20)
    assert (cast.state.ridden[0].passes, cast.knight(cast.scud).hp) == (2, 47 - 13)


def test_a_match_can_end_sooner(cast):
    match = cast.call()
    cast.type_dice(match, 1, 20, 3, 20, 20, *ARTICLE_DICE)
    correct(cast, match, RED, "save", 1)
    cast.type_dice(match, 1)
    assert (cast.state.ridden[0].passes, cast.record(cast.scud), cast.knight(cast.scud).hp) == (
        1,
        (1, 0),
        66,
    )


def test_other_matches_stand_and_the_one_in_progress_waits(cast, article):
    cast.beat(cast.allycia, cast.odo)
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    interrupted = cast.call(cast.odo, cast.maud)
    correct(cast, article, RED, "save", 2)
    assert cast.state.in_progress.id == article
    cast.type_dice(article, 1)
    assert (cast.state.in_progress.id, cast.record(cast.allycia)) == (interrupted, (1, 1))
    assert (cast.state.ridden[0].id, cast.state.ridden[0].day) == (article, 1)


def test_wounds_that_the_clerics_would_have_healed_do_not_come_back(cast, article):
    end_day(cast.dm, day=1, healing=Healing.CLERICS)
    correct(cast, article, RED, "damage", 9)
    assert cast.knight(cast.scud).hp == 66


def test_a_declared_result_outlasts_a_corrected_die(cast):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE[:4])
    declare_result(cast.dm, match=match, winner=BLUE)
    correct(cast, match, RED, "damage", 3)
    assert (cast.record(cast.scud), cast.knight(cast.scud).hp) == ((1, 0), 53)


def test_a_result_can_be_turned_with_its_wounds_standing(cast, article):
    correct_result(cast.dm, match=article, winner=BLUE)
    assert (cast.record(cast.scud), cast.knight(cast.scud).hp) == ((1, 0), 47)


def test_a_correction_can_be_undone(cast, article):
    before = active_rows(cast.tournament)
    correct(cast, article, BLUE, "save", 20)
    cast.undo()
    assert active_rows(cast.tournament) == before


def test_only_a_die_that_was_cast_and_only_to_what_it_could_show(cast, article):
    with pytest.raises(Refused, match="never rolled"):
        correct(cast, article, RED, "fall", 2)
    with pytest.raises(InvalidInput, match="cannot be 10"):
        correct(cast, article, RED, "damage", 10)


def test_with_open_dice_a_correction_is_announced(cast, article):
    cast.change_settings(open_dice=True)
    correct(cast, article, RED, "damage", 9)
    assert "Allycia rolled 9 (damage), not 5" in cast.public.notice.words


@pytest.fixture
def dented(cast, article):
    """Ride a pass that costs Allycia 4 of her plate's 26 points, and 15 hit points."""
    set_purse(cast.dm, knight=cast.allycia, gold=1_000)
    assert plate_and_purse(cast) == (22, 1_000)
    return article


def plate_and_purse(cast):
    return cast.knight(cast.allycia).armour_left, cast.knight(cast.allycia).purse


def miss(cast, match):
    correct(cast, match, BLUE, "attack", 1)


def hit(cast, match):
    correct(cast, match, BLUE, "attack", 16)


def test_a_blow_that_never_landed_takes_its_wear_with_it(cast, dented):
    miss(cast, dented)
    assert plate_and_purse(cast) == (26, 1_000)


def test_the_armourer_returns_what_she_paid_to_mend_it_and_later_wear_stays(cast, dented):
    repair_armour(cast.dm, knight=cast.allycia)
    set_condition(cast.dm, knight=cast.allycia, hp=46, armour=21)
    assert plate_and_purse(cast) == (21, 200)
    miss(cast, dented)
    assert plate_and_purse(cast) == (21, 1_000)
    hit(cast, dented)
    assert plate_and_purse(cast) == (17, 1_000)
    miss(cast, dented)
    assert plate_and_purse(cast) == (21, 1_000)


def test_only_the_point_that_she_mended_is_refunded(cast, dented):
    set_purse(cast.dm, knight=cast.allycia, gold=250)
    repair_armour(cast.dm, knight=cast.allycia)
    miss(cast, dented)
    assert plate_and_purse(cast) == (26, 250)


def test_wear_that_the_host_mended_is_neither_lifted_nor_refunded(cast, dented):
    end_day(cast.dm, day=1, healing=Healing.BOOK, mending=Mending.HOST)
    set_condition(cast.dm, knight=cast.allycia, hp=46, armour=23)
    repair_armour(cast.dm, knight=cast.allycia)
    set_condition(cast.dm, knight=cast.allycia, hp=46, armour=21)
    miss(cast, dented)
    assert plate_and_purse(cast) == (21, 400)


def test_wear_that_the_host_would_have_mended_is_not_added(cast, dented):
    miss(cast, dented)
    end_day(cast.dm, day=1, healing=Healing.BOOK, mending=Mending.HOST)
    hit(cast, dented)
    assert plate_and_purse(cast) == (26, 1_000)
    set_condition(cast.dm, knight=cast.allycia, hp=46, armour=21)
    miss(cast, dented)
    assert plate_and_purse(cast) == (21, 1_000)


def test_a_wound_that_was_cured_is_not_lifted_from_a_later_one(cast, dented):
    set_condition(cast.dm, knight=cast.allycia, hp=58)
    set_condition(cast.dm, knight=cast.allycia, hp=30)
    miss(cast, dented)
    assert cast.knight(cast.allycia).hp == 33
