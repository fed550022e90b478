"""Tests the DM's hidden overrides, and that public screens cannot reveal them."""

from random import Random

import pytest
from django.test import Client

from lists.actions.match.dice import cast_die
from lists.actions.match.modifiers import give_bonus
from lists.actions.match.overrides import declare_result, set_die
from lists.selectors.match.progress import find_dice
from lists.selectors.match.replay import MatchReplay
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, Cast
from tests.support.systems import ONE_OF_EACH
from tourney.core.errors import InvalidInput, Refused
from tourney.core.live import board_control
from tourney.core.log.scope import ReadScope
from tourney.engine.modifiers import Amount
from tourney.engine.settings import LanceHead

RED, BLUE = Side


def hinder(cast, match, side, purpose="attack", amount=-5, **how):
    where = {"match": match, "side": side, "purpose": purpose}
    give_bonus(cast.dm, amount=Amount(amount), name="a hex", hidden=True, **where, **how)


def shown(cast, side):
    match = cast.public.match_in_progress or cast.public.last_match
    return [(die.value, die.target, die.verdict) for die in match.riders[side].dice]


def test_before_the_dice_nothing_hidden_changes_a_public_page(cast):
    match, phone = cast.call(), cast.client_of(cast.allycia)

    def pages():
        panel = phone.get(cast.phone()).text.partition("<header")[2].partition("</main>")[0]
        return [Client().get(cast.board + part).text for part in ("?as=", "results.json")], panel

    before = pages()
    hinder(cast, match, RED)
    set_die(cast.dm, match=match, side=BLUE, purpose="attack", value=20)
    assert pages() == before


def test_a_hidden_penalty_adjusts_the_die_so_that_the_shown_sum_holds(cast):
    match = cast.call(cast.odo, cast.maud)
    hinder(cast, match, RED)
    hinder(cast, match, BLUE, "damage", amount=+20)
    cast.type_dice(match, 12, 20, 3)
    assert shown(cast, RED)[0] == (7, 11, "Miss")
    assert shown(cast, BLUE)[1] == (9, None, "Deals 18")
    assert "hex" not in Client().get(cast.board).text


@pytest.mark.parametrize(
    ("die", "seen"), [(12, (12, None, "Miss")), (19, (19, 9, "Hit")), (3, (3, 9, "Miss"))]
)
def test_a_players_real_die_is_shown_as_it_fell_and_the_number_needed_never_moves(cast, die, seen):
    match = cast.call()
    hinder(cast, match, RED)
    cast.type_dice(match, die, 1)
    assert shown(cast, RED)[0] == seen


def test_a_real_die_is_shown_as_it_fell_while_its_beats_are_still_playing(cast, clock):
    board_control.set_pace(cast.dm, pace="stately")
    match = cast.call()
    hinder(cast, match, RED)
    cast.type_dice(match, 19, 1, 3, 20)
    seen = set()
    for _ in range(20):
        seen.add(shown(cast, RED)[0][:2])
        clock(0.5)
    assert seen == {(19, 9)}


@pytest.mark.parametrize(("bends", "deals"), [(True, "Deals 25"), (False, "Deals 13")])
def test_the_dm_chooses_whether_a_hidden_bonus_applies_to_real_damage(cast, bends, deals):
    match = cast.call()
    hinder(cast, match, RED, "damage", amount=+6, bends_real_dice=bends)
    cast.type_dice(match, 20, 1, 3)
    assert shown(cast, RED)[1] == (3, None, deals)


def test_the_dm_must_choose_for_a_players_knight_and_for_no_other(cast, dm):
    address = cast.console("bonus", match := cast.call(cast.allycia, cast.odo))
    bonus = {"purpose": "attack", "amount": -5, "name": "a hex", "hidden": "on"}
    assert "if Allycia rolls a real die" in dm.post(address, bonus | {"side": 0}).text
    assert dm.post(address, bonus | {"side": 0, "bends_real_dice": "no"}).status_code == 204
    assert dm.post(address, bonus | {"side": 1}).status_code == 204
    assert [bonus.bends_real_dice for bonus in cast.replay(match).bonuses] == [False, True]
    assert "but not on a real die" in dm.get(cast.console("lists")).text


def test_the_settings_can_hide_every_number_needed(cast):
    cast.change_settings(targets_shown=False)
    match = cast.call()
    assert "You need" not in cast.client_of(cast.allycia).get(cast.phone()).text
    cast.type_dice(match, *ARTICLE_DICE)
    assert {target for side in Side for _, target, _ in shown(cast, side)} == {None}


def test_a_set_die_is_what_the_players_own_tap_rolls_once(cast):
    match = cast.call()
    set_die(cast.dm, match=match, side=RED, purpose="attack", value=1)
    cast_die(cast.player(cast.allycia), match=match, number=1, side=RED, purpose="attack")
    assert shown(cast, RED) == [(1, 9, "")]
    assert cast.replay(match).set_dice == {}


def test_a_second_set_value_replaces_the_first_for_good(cast):
    match = cast.call()
    for value in (20, 1):
        set_die(cast.dm, match=match, side=RED, purpose="attack", value=value)
    cast_die(cast.dm, match=match, number=1, side=RED, purpose="attack")
    assert (cast.replay(match).dice[RED, "attack"], cast.replay(match).set_dice) == (1, {})


def test_a_die_can_be_set_to_zero_if_it_can_show_it(db):
    cast = Cast(rules="adnd2")
    match = cast.call(lances=LanceHead.FRAGILE)
    set_die(cast.dm, match=match, side=RED, purpose="damage", value=0)
    assert cast.replay(match).set_dice == {(RED, "damage"): 0}


def test_a_set_die_is_read_only_as_far_as_the_scope_sees(cast):
    match = cast.call()
    board_control.hold(cast.dm)
    set_die(cast.dm, match=match, side=RED, purpose="attack", value=1)
    assert cast.replay(match).set_dice == {(RED, "attack"): 1}
    assert MatchReplay.of(ReadScope.public(cast.tournament), match).set_dice == {}


def test_a_die_cannot_be_set_to_what_it_could_not_show(cast):
    with pytest.raises(InvalidInput, match=r"2d4\+1 gives 3 to 9"):
        set_die(cast.dm, match=cast.call(), side=RED, purpose="damage", value=12)


@pytest.mark.parametrize("winner", [RED, BLUE, None])
@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_a_declared_result_can_be_ridden_out_with_dice_that_lead_there(db, rules, winner):
    cast = Cast(rules=rules)
    match = cast.call()
    if winner is None and not cast.system.can_both_lose:
        with pytest.raises(Refused, match="always find a winner"):
            find_dice(cast.replay(match), winner, rng=None)
        return
    seed = find_dice(cast.replay(match), winner, Random(1))
    declare_result(cast.dm, match=match, winner=winner, seed=seed)
    [summary] = cast.state.ridden
    assert summary.outcome.winner is winner
    assert summary.outcome.reason != "declared"


def test_riding_out_a_result_is_refused_without_taking_the_lock_when_the_dice_cast_forbid_it(
    cast, dm, monkeypatch
):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE[:6])
    monkeypatch.setattr("tourney.core.log.actions.lock_tournament", None)
    answer = dm.post(cast.console("declare", match), {"winner": 1, "ridden": "yes"})
    assert "No believable dice" in answer.text


def test_dice_that_no_longer_lead_there_are_not_used(cast):
    seed = find_dice(cast.replay(match := cast.call()), BLUE, Random(1))
    cast.type_dice(match, *ARTICLE_DICE[:6])
    with pytest.raises(Refused, match="moved on"):
        declare_result(cast.dm, match=match, winner=BLUE, seed=seed)


def test_a_result_declared_at_once_is_not_named_as_such(cast):
    cast.beat(cast.scud, cast.allycia)
    public = (
        Client().get(cast.board).text + Client().get(cast.board + "results.json").text
    ).lower()
    assert "scud the invincible has the better of allycia" in public
    assert not any(word in public for word in ("declar", "judge", " dm"))


def test_open_dice_forbid_all_three_and_the_board_says_so(cast):
    match = cast.call()
    hinder(cast, match, RED)
    cast.change_settings(open_dice=True)
    for meddle in (
        lambda: hinder(cast, match, RED),
        lambda: set_die(cast.dm, match=match, side=RED, purpose="attack", value=1),
        lambda: declare_result(cast.dm, match=match, winner=RED),
    ):
        with pytest.raises(Refused, match="open dice"):
            meddle()
    cast.type_dice(match, 12, 1)
    assert shown(cast, RED)[0] == (12, 9, "Hit")
    assert "Open dice" in Client().get(cast.board).text
