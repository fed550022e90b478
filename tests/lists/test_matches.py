"""Tests live matches: dice, results, wounds, the queue and the standings."""

from collections import Counter
from random import Random

import pytest

from knights.actions.healing import set_condition
from lists.actions.booking import cancel_match, move_match, pair_everyone
from lists.actions.days import Healing, end_day
from lists.actions.match.attempts import call_match, call_off
from lists.actions.match.dice import cast_die, ride_pass
from lists.actions.match.modifiers import give_bonus
from lists.actions.match.overrides import declare_result
from lists.models import Roll
from lists.selectors import eligibility
from lists.selectors.standings import standings
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE
from tests.support.factories import sheet
from tourney.core.errors import Forbidden, InvalidInput, Refused
from tourney.engine.modifiers import Amount, Life
from tourney.engine.settings import LanceHead

RED, BLUE = Side
BOTH_MISS = (1, 1)


def attack(ctx, match, side, value=None, number=1):
    cast_die(ctx, match=match, number=number, side=side, purpose="attack", value=value)


def test_the_articles_joust_with_real_dice(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    allycia, scud = cast.knight(cast.allycia), cast.knight(cast.scud)
    assert (allycia.hp, allycia.armour_left, scud.hp) == (46, 22, 47)
    assert (cast.record(cast.allycia), cast.record(cast.scud)) == ((1, 0), (0, 1))
    assert cast.last_log_text.endswith("Allycia unhorses Scud the Invincible and wins.")


def test_dice_come_from_phones_the_table_and_the_app_in_any_order(cast):
    match = cast.call()
    attack(cast.player(cast.scud), match, BLUE, 16)
    attack(cast.dm, match, RED, 12)
    ride_pass(cast.dm, match=match, number=1)
    rolls = list(Roll.objects.values_list("source", flat=True))
    assert rolls[:2] == ["table", "table"]
    assert set(rolls[2:]) == {"app"}
    assert [throw.value for throw in cast.replay(match).passes[0][1].throws] == [12, 16]


def test_the_app_can_roll_for_one_rider_and_wait_for_the_other(cast):
    match = cast.call()
    ride_pass(cast.dm, match=match, number=1, side=BLUE)
    assert [(p.slot, p.purpose) for p in cast.replay(match).awaited] == [(RED, "attack")]
    with pytest.raises(Refused, match="nothing to roll"):
        ride_pass(cast.dm, match=match, number=1, side=BLUE)


def test_a_setting_lets_the_app_answer_a_player_for_his_non_player_foe(cast):
    cast.change_settings(npcs_roll=True)
    match = cast.call(cast.allycia, cast.odo)
    attack(cast.player(cast.allycia), match, RED, 20)
    assert [(p.slot, p.purpose) for p in cast.replay(match).awaited] == [(RED, "damage")]


@pytest.mark.parametrize(("dice", "message"), [([23], "d20 gives 1 to 20"), ([12, 1, 2], "3 to 9")])
def test_an_impossible_die_is_refused(cast, dice, message):
    with pytest.raises(InvalidInput, match=message):
        cast.type_dice(cast.call(), *dice)


def test_a_late_tap_never_lands_on_the_next_pass(cast):
    match = cast.call()
    cast.type_dice(match, *BOTH_MISS)
    with pytest.raises(Refused, match="for pass 1, and they are at pass 2"):
        attack(cast.player(cast.allycia), match, RED)
    with pytest.raises(Refused, match="for pass 1"):
        ride_pass(cast.dm, match=match, number=1)


def test_a_die_is_cast_once_and_only_when_it_is_called_for(cast):
    match = cast.call()
    attack(cast.dm, match, RED, 12)
    with pytest.raises(Refused, match="rolled already"):
        attack(cast.dm, match, RED, 20)
    with pytest.raises(Refused, match="not called for"):
        cast_die(cast.dm, match=match, number=1, side=RED, purpose="save", value=20)


def test_a_player_rolls_only_his_own_dice(cast):
    match = cast.call()
    with pytest.raises(Forbidden):
        attack(cast.player(cast.allycia), match, BLUE, 1)
    with pytest.raises(Forbidden):
        ride_pass(cast.player(cast.allycia), match=match, number=1)


def test_level_on_three_lances_they_ride_a_fourth(cast):
    match = cast.call(lances=LanceHead.FRAGILE)
    cast.type_dice(match, *[20, 20, 1, 1, 20, 20] * 3)
    assert cast.replay(match).result is None
    cast.type_dice(match, 1, 20, 1, 20)
    assert cast.last_log_text.endswith("Scud the Invincible beats Allycia on shivered lances.")
    assert cast.state.ridden[0].passes == 4


def test_a_double_fall_is_a_loss_for_both(cast):
    cast.type_dice(cast.call(), 20, 20, 3, 3, 1, 1, 1, 1, 20, 20)
    assert cast.record(cast.allycia) == cast.record(cast.scud) == (0, 1)


def test_wounds_carry_into_the_next_match(cast):
    set_condition(cast.dm, knight=cast.scud, hp=13)
    cast.type_dice(cast.call(), 20, 1, 3, 20)
    assert (cast.knight(cast.scud).hp, cast.record(cast.allycia)) == (0, (1, 0))


def test_with_vanquishing_a_quarter_of_the_wounds_stay(cast):
    cast.change_settings(options={"vanquishing": True})
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    assert cast.knight(cast.scud).hp == 66 - 19 // 4


def test_an_edit_does_not_rewrite_the_match_in_progress(cast):
    match, scud = cast.call(), cast.knight(cast.scud)
    cast.type_dice(match, *BOTH_MISS)
    cast.revise(scud.id, sheet=sheet())
    cast.change_settings(options={"ground": "soft"})
    assert [prompt.target.value for prompt in cast.replay(match).awaited] == [9, 11]


def test_until_its_first_die_a_match_takes_up_changes(cast):
    match = cast.call()
    cast.change_settings(options={"ground": "soft"})
    set_condition(cast.dm, knight=cast.scud, hp=9)
    assert [prompt.target.value for prompt in cast.replay(match).awaited] == [12, 17]
    assert cast.replay(match).combat.riders[BLUE].harm.wounds == 57
    attack(cast.dm, match, RED, 1)
    with pytest.raises(Refused, match="Wounds can be changed after the match"):
        set_condition(cast.dm, knight=cast.scud, hp=66)


def test_a_bonus_leaves_a_die_that_has_landed_alone(cast):
    match = cast.call()
    attack(cast.dm, match, RED, 8)
    give_bonus(cast.dm, match=match, side=RED, purpose="attack", amount=Amount(2), name="the sun")
    give_bonus(
        cast.dm,
        match=match,
        side=BLUE,
        purpose="attack",
        amount=Amount(-3),
        name="mud",
        life=Life.MATCH,
    )
    targets = []
    for dice in ([13], BOTH_MISS, []):
        targets.append([prompt.target.value for prompt, _ in cast.replay(match).open_pass.step])
        cast.type_dice(match, *dice)
    assert targets == [[9, 14], [7, 14], [9, 14]]


def test_the_dm_can_declare_a_result_mid_pass_and_the_wounds_stand(cast):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE[:4])
    declare_result(cast.dm, match=match, winner=BLUE)
    assert (cast.record(cast.scud), cast.knight(cast.scud).hp) == ((1, 0), 49)
    with pytest.raises(Refused, match="that match is over"):
        ride_pass(cast.dm, match=match, number=1)


def test_a_match_called_off_or_cancelled_costs_no_slot(cast):
    call_off(cast.dm, match=cast.call())
    cancel_match(cast.dm, match=cast.book())
    assert (cast.record(cast.scud), eligibility.slots_left(cast.state, cast.knight(cast.scud))) == (
        (0, 0),
        3,
    )


def test_one_match_holds_the_lists_at_a_time(cast):
    cast.call()
    with pytest.raises(Refused, match="are still in a match"):
        cast.call(cast.odo, cast.maud)


def test_a_knight_at_no_hit_points_is_not_called_until_he_is_healed(cast):
    match = cast.book()
    set_condition(cast.dm, knight=cast.scud, hp=0)
    with pytest.raises(Refused, match="too badly hurt"):
        call_match(cast.dm, match=match)
    set_condition(cast.dm, knight=cast.scud, hp=1)
    call_match(cast.dm, match=match)
    assert cast.state.in_progress.id == match


def test_the_dm_orders_the_queue(cast):
    first, second = cast.book(), cast.book(cast.odo, cast.maud)
    move_match(cast.dm, match=second, place=1)
    third = cast.book(cast.scud, cast.maud)
    assert [match.id for match in cast.state.queue] == [second, first, third]


def test_any_run_of_moves_and_undos_gives_the_queue_that_was_asked_for(cast):
    orders, rng = [[cast.book(cast.odo, cast.enter()) for _ in range(3)]], Random(1)
    orders[0] += [cast.book(cast.maud, cast.enter()) for _ in range(2)]
    for _ in range(12):
        order, place = list(orders[-1]), rng.randint(1, 5)
        order.insert(place - 1, match := order.pop(rng.randrange(5)))
        move_match(cast.dm, match=match, place=place)
        orders.append(order)
    for order in reversed(orders):
        assert [match.id for match in cast.state.queue] == order
        cast.undo()


def test_moving_a_match_in_an_ordered_queue_writes_one_row(cast):
    pair_everyone(cast.dm, players=True)
    *others, last = cast.state.queue
    move_match(ctx := cast.dm, match=last.id, place=1)
    assert (len(ctx.written), len(others) > 1) == (1, True)
    assert cast.state.queue == [last, *others]


def test_standings_go_by_class_and_only_victories_rank(cast):
    cast.enter("Piers", level=1)
    declare_result(cast.dm, match=cast.call(), winner=BLUE)
    declare_result(cast.dm, match=cast.call(cast.odo, cast.scud), winner=RED)
    places = {
        name: [(row.place, row.knight.name) for row in table]
        for name, table in standings(cast.state).items()
    }
    assert places == {
        "Knight Bachelor": [
            (1, "Sir Odo"),
            (1, "Scud the Invincible"),
            (3, "Dame Maud"),
            (3, "Allycia"),
        ],
        "Esquire": [(1, "Piers")],
    }


def test_pairing_everyone_gives_each_knight_three_fresh_foes(cast):
    pair_everyone(cast.dm, players=True)
    pairs = [frozenset(match.knights) for match in cast.state.queue]
    assert len(set(pairs)) == len(pairs) == 6
    assert set(Counter(knight for pair in pairs for knight in pair).values()) == {3}
    with pytest.raises(Refused, match="No two knights"):
        pair_everyone(cast.dm, players=True)


def test_a_new_day_brings_new_slots_unless_the_cap_is_for_the_whole_tourney(cast):
    cast.change_settings(matches_a_day=1, matches_in_all=2)
    for day in (1, 2):
        declare_result(cast.dm, match=cast.call(), winner=RED)
        with pytest.raises(Refused, match="no match left"):
            cast.book()
        end_day(cast.dm, day=day, healing=Healing.BOOK)
    with pytest.raises(Refused, match="no match left in this tournament"):
        cast.book()


def test_by_the_book_only_a_day_of_rest_heals(cast):
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    hp = []
    for day, healing in enumerate([Healing.BOOK, Healing.BOOK, Healing.CLERICS], start=1):
        end_day(cast.dm, day=day, healing=healing)
        hp.append(cast.knight(cast.allycia).hp)
    assert hp == [46, 47, 61]
    assert cast.knight(cast.allycia).armour_left == 22
