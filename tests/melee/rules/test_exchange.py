"""Tests an exchange. Everyone is the plain fighter with a long sword."""

from collections import Counter

import pytest

from knights.rules.sheet import Harm
from lists.systems.adnd1.options import Options
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from melee.rules import honours
from melee.rules.engagement import knots
from melee.rules.field import Field
from melee.rules.fighters import Status
from melee.rules.moves import Fight, Signal, make_move
from melee.rules.plans import Charge, Kind, Order, Plan
from melee.rules.rounds import DieKey, Round
from tests.melee.support import WITH_BLOWS, field_of, fight, fighter, fixed_dice
from tests.support.factories import sheet

RED, BLUE = Side
ATTACK, AID, GUARD, RETIRE, RETURN, YIELD = Kind


def foes(field):
    return {f.id: f.foe for f in field if f.foe}


def keys(reports):
    return [event.message.key for report in reports for event in report.events]


def test_plate_absorbs_until_it_is_spent_and_a_quarter_of_the_damage_lasts():
    plated = fighter(sheet(armour="full plate"), number=11, side=BLUE, plate=3)
    field = Field("adnd1", [fighter(sheet()), plated])
    assert field.blows.attack(field[1], plated).target.value == 16
    [hit] = [s for s in fight(field, hitters=[1], rounds=3)[2].strikes if s.foe == 11]
    assert (hit.blow.damage, hit.blow.throws[-1].verdict) == (3, "Plate takes 2")
    assert (plated.hp, field.blows.attack(field[1], plated).target.value) == (50 - 3 - 4 - 5, 15)
    assert field.toll(plated) == Harm()
    make_move(field, Signal("time"), {})
    assert field.toll(plated) == Harm(wounds=12 // 4, wear=3)


def test_the_vanquishing_blow_captures_and_others_who_wounded_him_assist():
    field = field_of(2, 2, k11=20)
    others = {2: (ATTACK, 11), 11: (ATTACK, 1), 12: (ATTACK, 1)}
    fight(field, {1: (ATTACK, 11), **others}, hitters=[1])
    fight(field, {1: (ATTACK, 12), **others}, hitters=[2], rounds=3)
    assert (field[11].status, field[11].captor) == (Status.CAPTURED, 2)
    assert (honours.champions(field), honours.acknowledged(field)) == ([2], [1])


def test_a_capture_made_in_aid_is_the_allys():
    field = field_of(2, 1, k11=5)
    fight(field, {1: (ATTACK, 11), 2: (AID, 1)}, hitters=[2])
    assert field[11].captor == 1


def test_the_first_foe_who_comes_for_a_guarded_knight_fights_the_guard():
    field = field_of(2, 2)
    fight(field, {2: (GUARD, 1), 1: (ATTACK, 12), 11: (ATTACK, 1), 12: (ATTACK, 1)})
    assert (foes(field), field[2].guards) == ({1: 12, 2: 11, 11: 2, 12: 1}, 1)
    assert knots(field.marks) == [[1, 12], [2, 11]]


@pytest.mark.parametrize("seed", range(20))
def test_knights_with_no_orders_answer_their_attackers_so_that_knots_stay_small(seed):
    field = field_of(10, 10)
    make_move(field, Fight(Plan(1, 1, seed, (Order(16, ATTACK, 1),))), {})
    assert field[1].foe == 16 or field[field[16].foe].guards
    assert max(map(len, knots(field.marks))) <= 8


def test_at_most_three_fight_one():
    field = field_of(5, 2)
    fight(field, dict.fromkeys(range(1, 6), (ATTACK, 11)))
    assert Counter(field[red].foe for red in range(1, 6)) == {11: 3, 12: 2}


def test_a_knight_whose_foe_is_taken_turns_on_another_attacker():
    field = field_of(1, 2, k11=5)
    fight(field, {1: (ATTACK, 11), 11: (ATTACK, 1), 12: (ATTACK, 1)}, hitters=[1], rounds=2)
    assert (field[11].captor, field[12].hp) == (1, 45)


def test_in_the_refuge_only_temporary_points_come_back_and_a_squire_mends_the_plate():
    field = field_of(2, 1)
    fight(field, {11: (ATTACK, 1), 1: (ATTACK, 11), 2: (ATTACK, 11)}, hitters=[11], rounds=4)
    field[1].worn = 6
    fight(field, {1: (RETIRE,), 11: (ATTACK, 1)}, hitters=[11], rounds=4)
    assert (field[1].status, field[1].hp, field[1].plate) == (Status.REFUGE, 34, 4)
    fight(field, {1: (RETIRE,)}, rounds=30)
    assert (field[1].hp, field[1].plate, field[1].worn) == (45, 6, 0)
    fight(field, {1: (RETURN,)})
    assert (field[1].status, field[1].foe) == (Status.FIELD, 11)


def test_a_knight_yields_to_a_foe_who_is_fighting_him():
    field = field_of(2, 2)
    fight(field, {1: (ATTACK, 12), 12: (ATTACK, 1), 2: (ATTACK, 11), 11: (ATTACK, 2)})
    fight(field, {1: (YIELD,), 12: (YIELD,)})
    assert (field[1].captor, field[12].status) == (12, Status.FIELD)


def test_left_to_himself_the_chevalier_spares_one_who_is_badly_hurt_and_outnumbered():
    field = field_of(3, 2, k11=20, k12=20)
    orders = {1: (ATTACK, 11), 2: (ATTACK, 11), 3: (ATTACK, 12), 11: (ATTACK, 1), 12: (ATTACK, 3)}
    fight(field, orders, hitters=[1, 3], rounds=4, grants_mercy=True)
    assert [(field[k].status, field[k].captor) for k in (11, 12)] == [
        ("spared", None),
        ("captured", 3),
    ]


class TestAPlayerIsAskedAgain:
    def test_at_half_his_hit_points_and_at_a_quarter(self):
        field = field_of()
        reports = fight(field, hitters=[11], rounds=30, watched=(1,))
        assert (field[1].hp, keys(reports)) == (25, ["melee.hard_pressed"])
        fight(field, hitters=[11], rounds=30, watched=(1,))
        assert (field[1].hp, field.rounds_fought, field.plan) == (10, 8, None)

    def test_when_his_foe_is_gone(self):
        field = field_of(2, 2, k11=10)
        orders = {1: (ATTACK, 11), 11: (ATTACK, 1), 2: (ATTACK, 12), 12: (ATTACK, 2)}
        fight(field, orders, hitters=[1], rounds=9, watched=(1,))
        assert (field[11].captor, field.rounds_fought) == (1, 2)

    def test_before_the_chevalier_takes_him_out(self):
        field = field_of(1, 2, k1=15)
        fight(field, hitters=[11], rounds=9, watched=(1,), grants_mercy=True)
        assert (field[1].hp, field[1].status) == (10, Status.FIELD)

    def test_but_not_for_others_troubles(self):
        field = field_of(2, 2, k2=30)
        orders = {1: (ATTACK, 11), 11: (ATTACK, 1), 2: (ATTACK, 12), 12: (ATTACK, 2)}
        fight(field, orders, hitters=[12], rounds=9, watched=(1,))
        assert (field[2].captor, field.rounds_fought) == (12, 9)


def test_a_round_waits_for_a_players_dice_and_lands_only_when_they_are_in():
    field, plan = field_of(), Plan(1, rounds=2, seed=1, by_hand=(1,))
    attack, damage = (DieKey(1, 1, 1, RED, purpose) for purpose in ("attack", "damage"))
    dice = {DieKey(1, 11, 1, RED, "attack"): 20, DieKey(1, 11, 1, RED, "damage"): 3}
    for key, value in ((attack, 15), (damage, 8)):
        make_move(field, Fight(plan), dice, waits=True)
        assert [die.key for die in Round(field, plan, dice, plan.by_hand).awaited] == [key]
        assert (field[1].hp, field[11].hp) == (50, 50)
        dice[key] = value
    make_move(field, Fight(plan), dice, waits=True)
    assert (field[1].hp, field[11].hp, field.round, str(damage)) == (47, 42, 2, "1-1-1-0-damage")


def test_an_exchange_that_was_cut_short_is_not_fought_on():
    field, plan = field_of(), Plan(1, rounds=1, seed=1)
    make_move(field, Fight(plan), fixed_dice(field, [1]))
    assert (make_move(field, Fight(plan), fixed_dice(field, [1])), field[11].hp) == ([], 45)


class TestTheCharge:
    def charge(self, field, sheets, dice=None, by_hand=(), options=None):
        options = options or SYSTEMS[field.rules].options()
        charge = Charge(options.stored(), [each.stored() for each in sheets])
        field.next_exchange = 0
        plan = Plan(0, 1, 1, by_hand=by_hand, charge=charge)
        known = {DieKey(1, field.afield(RED)[0].id, 1, *key): n for key, n in (dice or {}).items()}
        return make_move(field, Fight(plan), known, waits=True)

    def test_it_pairs_by_renown_and_the_unhorsed_fight_on_foot_from_the_second_round(self):
        field = field_of(2, 1)
        field[2].renown = 9
        for each in field:
            each.is_mounted = True
        dice = {(RED, "attack"): 20, (RED, "damage"): 2, (BLUE, "attack"): 1}
        dice |= {(BLUE, "save"): 1, (BLUE, "fall"): 3}
        [event] = self.charge(field, [sheet()] * 3, dice, options=Options())[-1].events
        assert (event.knight, event.other, [f.hp for f in field]) == (11, 2, [50, 50, 43])
        assert [(throw.side, throw.purpose) for throw in event.throws] == [
            (RED, "attack"), (RED, "damage"), (BLUE, "save"),
        ]  # fmt: skip
        fight(field, rounds=2)
        assert ([f.is_mounted for f in field], field[11].totals.struck) == ([1, 1, 0], 1)

    def test_a_knight_who_is_ridden_down_is_a_captive(self):
        field = field_of(k11=1)
        dice = {(RED, "attack"): 20, (RED, "damage"): 2, (BLUE, "attack"): 1}
        [event] = self.charge(field, [sheet()] * 2, dice)[-1].events
        assert event.text({1: "Odo", 11: "Maud"}) == "Odo rides down Maud, a captive!"

    @pytest.mark.parametrize("rules", [key for key in WITH_BLOWS if SYSTEMS[key].is_mounted])
    def test_it_is_a_pass_of_each_systems_own_joust_in_which_a_player_rolls(self, rules):
        blank = SYSTEMS[rules].sheet.blank()
        field = Field(rules, [fighter(blank, rules), fighter(blank, rules, 11, BLUE)])
        self.charge(field, [blank] * 2, by_hand=(11,))
        [die] = Round(field, field.plan, {}, (11,)).awaited
        assert (die.roller, die.foe, die.prompt.purpose) == (11, 1, "attack")
        [report] = make_move(field, Fight(field.plan), {})
        assert (len(report.strikes), field.plan, field.next_exchange) == (2, None, 1)
