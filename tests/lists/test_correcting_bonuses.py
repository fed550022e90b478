"""Tests correcting bonuses, set dice and strikes on the barrier."""

import re

import pytest

from lists.actions.judges import correct_toyle, strike_toyle
from lists.actions.match.corrections import correct_bonus, correct_die
from lists.actions.match.dice import cast_die
from lists.actions.match.modifiers import give_bonus
from lists.actions.match.overrides import set_die, unset_die
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, active_rows, dm_client
from tourney.core.errors import InvalidInput, Refused
from tourney.engine.modifiers import Amount, Life

RED, BLUE = Side


def give(cast, match, side, purpose, amount, **how):
    give_bonus(
        cast.dm, match=match, side=side, purpose=purpose, amount=Amount(amount), name="luck", **how
    )
    return cast.replay(match).bonuses[-1].pk


def roll(cast, match, side, purpose):
    found = cast.replay(match).rolls[1, side, purpose]
    return found.value, found.face


def strike(cast, match, times):
    for _ in range(times):
        strike_toyle(cast.dm, match=match, side=RED)


def test_an_old_bonus_is_changed_and_the_wounds_follow(cast):
    match = cast.call()
    bonus = give(cast, match, RED, "damage", 5)
    cast.type_dice(match, *ARTICLE_DICE)
    cast.beat(cast.odo, cast.maud)
    before = active_rows(cast.tournament)
    correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(2))
    assert cast.knight(cast.scud).hp == 47 - 2
    cast.undo()
    assert (active_rows(cast.tournament), cast.knight(cast.scud).hp) == (before, 47 - 5)


def test_a_withdrawn_penalty_can_turn_the_match(cast):
    match = cast.call()
    bonus = give(cast, match, RED, "save", -4)
    cast.type_dice(match, 12, 16, 5, 8, 14, 12, 1, 2, 7, 18)
    assert cast.record(cast.allycia) == (0, 1)
    correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(0))
    assert (cast.record(cast.allycia), cast.replay(match).bonuses) == ((1, 0), [])


@pytest.mark.parametrize(("amount", "die"), [(0, (14, None)), (-1, (13, 14))])
def test_a_hidden_bonus_adjusts_the_die_afresh_from_what_it_showed(cast, amount, die):
    match = cast.call()
    bonus = give(cast, match, RED, "save", -20, hidden=True)
    cast.type_dice(match, 12, 16, 5, 8, 14, 12, 1, 2, 7, 18)
    assert roll(cast, match, RED, "save") == (1, 14)
    correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(amount))
    assert (roll(cast, match, RED, "save"), cast.record(cast.allycia)) == (die, (1, 0))


def test_real_damage_that_the_dm_let_stand_is_not_adjusted_by_a_correction_either(cast):
    match = cast.call()
    bonus = give(cast, match, RED, "damage", 1, hidden=True, bends_real_dice=False)
    cast.type_dice(match, *ARTICLE_DICE)
    correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(3))
    assert (roll(cast, match, RED, "damage"), cast.knight(cast.scud).hp) == ((5, None), 47)


def test_a_bonus_that_has_touched_no_die_is_simply_withdrawn(cast):
    match = cast.call()
    bonus, call = give(cast, match, RED, "attack", 3, life=Life.MATCH), cast.replay(match).attempt
    correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(0))
    assert (cast.replay(match).awaited[0].target.value, cast.replay(match).attempt) == (9, call)
    with pytest.raises(Refused, match="no such bonus"):
        correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(1))


def test_open_dice_never_announce_a_hidden_bonus(cast):
    match = cast.call()
    bonus = give(cast, match, RED, "attack", 3, hidden=True)
    with pytest.raises(InvalidInput, match="already"):
        correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(3))
    cast.change_settings(open_dice=True)
    with pytest.raises(Refused, match="open dice"):
        correct_bonus(cast.dm, match=match, bonus=bonus, amount=Amount(0))


def test_a_set_die_can_be_left_to_chance_again(cast):
    where = {"match": cast.call(), "side": RED, "purpose": "attack"}
    set_die(cast.dm, value=1, **where)
    unset_die(cast.dm, **where)
    with pytest.raises(Refused, match="not set"):
        unset_die(cast.dm, **where)
    cast_die(cast.dm, number=1, **where)
    assert cast.replay(where["match"]).rolls[1, RED, "attack"].source == "app"


def test_a_correction_neither_revives_a_spent_set_die_nor_spends_a_waiting_one(cast):
    match = cast.call()
    for side in Side:
        set_die(cast.dm, match=match, side=side, purpose="attack", value=1)
        cast_die(cast.dm, match=match, number=1, side=side, purpose="attack")
    set_die(cast.dm, match=match, side=BLUE, purpose="attack", value=20)
    correct_die(cast.dm, match=match, number=1, side=RED, purpose="attack", value=2)
    assert cast.replay(match).set_dice == {(BLUE, "attack"): 20}


def test_a_strike_too_many_is_taken_back_with_its_foul_and_the_match_is_ridden_on(cast):
    match = cast.call()
    strike(cast, match, 3)
    correct_toyle(cast.dm, match=match, side=RED, strikes=2)
    assert (cast.state.in_progress.id, cast.state.fouls_of(cast.knight(cast.allycia))) == (
        match,
        [],
    )
    strike(cast, match, 1)
    assert cast.record(cast.scud) == (1, 0)


def test_a_third_strike_that_was_missed_forfeits_an_old_match(cast):
    match = cast.call()
    strike(cast, match, 2)
    cast.type_dice(match, *ARTICLE_DICE)
    with pytest.raises(InvalidInput, match="another count than 2"):
        correct_toyle(cast.dm, match=match, side=RED, strikes=2)
    correct_toyle(cast.dm, match=match, side=RED, strikes=3)
    assert cast.record(cast.scud) == (1, 0)
    correct_toyle(cast.dm, match=match, side=RED, strikes=0)
    assert cast.record(cast.allycia) == (1, 0)


def test_the_chronicle_leads_to_bonuses_and_strikes_and_a_correction_is_previewed(cast):
    match, dm = cast.call(), dm_client()
    bonus = give(cast, match, RED, "damage", 5)
    strike(cast, match, 1)
    assert dm.get(cast.console("chronicle")).text.count(f'"{cast.console("match", match)}"') == 2
    cast.type_dice(match, *ARTICLE_DICE)
    page, address = (
        dm.get(cast.console("match", match)).text,
        cast.console("correct_bonus", match, bonus),
    )
    assert address in page
    assert cast.console("correct_toyle", match, RED) in page
    preview = dm.post(address, {"amount": 0}).text
    assert ("47 hp" in preview, cast.knight(cast.scud).hp) == (True, 42)
    dm.post(address, {"amount": 0, "confirm": re.search(r'"confirm" value="(\w+)"', preview)[1]})
    assert cast.knight(cast.scud).hp == 47


def test_the_judges_see_his_earlier_fouls_as_they_rule(cast):
    strike(cast, cast.call(), 3)
    dialog = dm_client().get(cast.console("offence", cast.allycia)).text
    assert "On the record: Hitting the barrier three times (loss)." in dialog
