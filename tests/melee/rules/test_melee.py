"""Tests the melee's rules. Everyone is the plain fighter with a long sword."""

from collections import Counter
from random import Random

import pytest
from melee.rules.charge import charge

from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.adnd.tables import Weapon
from knights.rules.sheet import Harm
from knights.stock import ALLYCIA
from lists.systems.adnd1.options import Options
from lists.systems.sides import Side
from melee.rules import honours
from melee.rules.exchange import Exchange
from melee.rules.fighters import Fighter, Status
from melee.rules.muster import SUGGESTED_EXCHANGES, divide_into_sides, rounds_per_exchange
from melee.rules.orders import Kind, Order, why_not, with_default_orders
from tests.support.factories import sheet

RED, BLUE = Side
ATTACK, AID, GUARD, RETIRE, RETURN, YIELD = Kind


def field(reds=1, blues=1, **hp):
    """Start a melee with reds from id 1 and blues from 11. `k11=5` gives knight 11 five hp."""
    ids = [(n, RED) for n in range(1, reds + 1)] + [(n, BLUE) for n in range(11, blues + 11)]
    fighters = {n: Fighter.of(n, sheet(), side=side) for n, side in ids}
    for name, left in hp.items():
        fighters[int(name[1:])].hp = left
    return fighters


def fight(fighters, orders, hitters=(), rounds=1, mercy=False):
    """Fight an exchange in which `hitters` always hit for 5, and the others always miss."""

    def roll(knight, purpose, dice):
        return 5 if purpose == "damage" else 20 if knight in hitters else 1

    exchange = Exchange(fighters, roll, Random(1), mercy)
    exchange.fight({k: Order(*order) for k, order in orders.items()}, rounds)
    return exchange


def test_on_foot_a_knight_has_his_dexterity_and_no_lance_skill():
    allycia = Fighter.of(1, ALLYCIA.sheet)
    assert (allycia.thac0, allycia.ac, allycia.damage_bonus, allycia.absorbs) == (14, -6, 1, 2)
    assert Fighter.of(1, ALLYCIA.sheet, weapon=Weapon.TWO_HANDED_SWORD).ac == -3


@pytest.mark.parametrize(
    ("calling", "level", "blows"),
    [("fighter", 6, [1, 1]), ("fighter", 7, [2, 1]), ("ranger", 7, [1, 1]), ("ranger", 15, [2, 2]),
     ("cavalier", 6, [2, 1]), ("cavalier", 16, [3, 2]), ("paladin", 13, [2, 2]),
     ("cleric", 20, [1, 1])],
)  # fmt: skip
def test_attacks_a_round(calling, level, blows):
    fighter = Fighter.of(1, sheet(calling=calling, level=level))
    assert [fighter.blows(1), fighter.blows(2)] == blows


def test_plate_absorbs_one_die_until_it_is_spent():
    fighters = field() | {
        11: Fighter.of(11, sheet(armour="full plate"), side=BLUE, harm=Harm(wear=23))
    }
    assert fighters[1].needs(fighters[11]) == 16
    fight(fighters, {}, hitters=[1], rounds=3)
    assert (fighters[11].hp, fighters[1].needs(fighters[11])) == (50 - 3 - 4 - 5, 15)
    assert fighters[11].toll == Harm(wounds=12 // 4, wear=3)


def test_the_vanquishing_blow_captures_and_others_who_wounded_him_assist():
    fighters = field(2, 2, k11=20)
    fight(fighters, {1: (ATTACK, 11), 2: (ATTACK, 11), 11: (ATTACK, 1)}, hitters=[1])
    fight(fighters, {1: (ATTACK, 12), 2: (ATTACK, 11), 11: (ATTACK, 1)}, hitters=[2], rounds=3)
    assert (fighters[11].status, fighters[11].captor) == (Status.CAPTURED, 2)
    assert (fighters[1].assists, fighters[2].assists) == (1, 0)


def test_two_who_vanquish_each_other_are_both_captured_and_both_captures_stand():
    fighters = field(k1=5, k11=5)
    fight(fighters, {}, hitters=[1, 11])
    assert (fighters[1].captor, fighters[11].captor, honours.scores(fighters)) == (11, 1, [5, 5])
    assert (honours.is_decided(fighters), honours.winner(fighters)) == (True, None)


def test_a_capture_made_in_aid_is_the_allys():
    fighters = field(2, 1, k11=5)
    fight(fighters, {1: (ATTACK, 11), 2: (AID, 1)}, hitters=[2])
    assert (fighters[11].captor, fighters[2].assists) == (1, 1)


def test_the_first_foe_who_comes_for_a_guarded_knight_fights_the_guard():
    fighters = field(2, 2)
    exchange = fight(fighters, {2: (GUARD, 1), 1: (ATTACK, 12), 11: (ATTACK, 1), 12: (ATTACK, 1)})
    assert (exchange.pairings, fighters[2].guards) == ({1: 12, 2: 11, 11: 2, 12: 1}, 1)


def test_at_most_three_fight_one():
    exchange = fight(field(5, 2), dict.fromkeys(range(1, 6), (ATTACK, 11)))
    assert Counter(exchange.pairings[red] for red in range(1, 6)) == {11: 3, 12: 2}


def test_in_the_refuge_nobody_is_attacked_and_only_temporary_points_come_back():
    fighters = field(2, 1)
    fight(fighters, {11: (ATTACK, 1), 1: (ATTACK, 11), 2: (ATTACK, 11)}, hitters=[11], rounds=4)
    fight(fighters, {1: (RETIRE,), 11: (ATTACK, 1)}, hitters=[11], rounds=4)
    assert (fighters[1].status, fighters[1].hp) == (Status.REFUGE, 34)
    fight(fighters, {1: (RETIRE,)}, rounds=30)
    assert fighters[1].hp == 45
    fight(fighters, {1: (RETURN,)})
    assert fighters[1].status is Status.FIELD


def test_a_knight_yields_to_a_foe_who_is_fighting_him():
    fighters = field(2, 2)
    assert why_not(fighters, fighters[1], Order(YIELD)) == "Nobody is fighting {me} to yield to."
    fight(fighters, {1: (ATTACK, 12), 12: (ATTACK, 1), 2: (ATTACK, 11), 11: (ATTACK, 2)})
    fight(fighters, {1: (YIELD,)})
    assert fighters[1].captor == 12


def test_left_to_himself_the_chevalier_spares_one_who_is_badly_hurt_and_outnumbered():
    fighters = field(3, 2, k11=20, k12=20)
    orders = {1: (ATTACK, 11), 2: (ATTACK, 11), 3: (ATTACK, 12), 11: (ATTACK, 1), 12: (ATTACK, 3)}
    fight(fighters, orders, hitters=[1, 3], rounds=4, mercy=True)
    assert [(fighters[k].status, fighters[k].captor) for k in (11, 12)] == [
        ("spared", None),
        ("captured", 3),
    ]


def test_left_to_themselves_the_best_seek_each_other_and_the_badly_hurt_retire():
    fighters = field(3, 3, k3=12)
    fighters[2].renown = fighters[13].renown = 20
    orders = with_default_orders(fighters, {}, Random(1))
    assert (orders[2], orders[13], orders[3]) == (
        Order(ATTACK, 13),
        Order(ATTACK, 2),
        Order(RETIRE),
    )


def test_the_opening_charge_pairs_by_renown_and_the_unhorsed_miss_the_first_round():
    fighters = field(2, 1)
    fighters[2].renown = 9
    dice = {"attack": 20, "damage": 2, "fall": 3}

    def roll(knight, purpose, _):
        return dice.get(purpose, 1 if knight == 11 else 20)

    [event] = charge(fighters, dict.fromkeys(fighters, sheet()), Options(), roll)
    assert (event.knight, event.other, [f.hp for f in fighters.values()]) == (11, 2, [50, 46, 43])
    assert fight(fighters, {}, rounds=2).blows[11].struck == 1


def test_a_knight_who_is_ridden_down_in_the_charge_is_a_captive():
    fighters = field(k11=1)

    def roll(knight, purpose, _):
        return 2 if purpose == "damage" else 20 if knight == 1 else 1

    [event] = charge(fighters, dict.fromkeys(fighters, sheet()), Options(), roll)
    assert event.text({1: "Odo", 11: "Maud"}) == "Odo rides down Maud, a captive!"
    assert fighters[11].captor == 1


@pytest.mark.parametrize(
    ("knight", "order", "why"),
    [
        (2, Order(ATTACK, 11), "{me} is captured, and out of the fight."),
        (3, Order(ATTACK, 11), "The DM has fought this exchange for {me}."),
        (1, Order(RETURN), "{me} is on the field already."),
        (1, Order(GUARD, 1), "Choose another knight of the melee."),
        (1, Order(ATTACK, 3), "{target} is an ally."),
        (1, Order(AID, 11), "{target} is a foe."),
        (11, Order(ATTACK, 2), "{target} is captured."),
        (11, Order(ATTACK, 3), "{target} is fighting on paper."),
    ],
)
def test_an_unlawful_order_is_refused_with_the_reason(knight, order, why):
    fighters = field(3, 1)
    fighters[2].status, fighters[3].is_on_paper = Status.CAPTURED, True
    assert why_not(fighters, fighters[knight], order) == why


def test_left_to_himself_a_knight_leaves_the_refuge_once_he_is_rested():
    fighters = field(3, 1, k2=19, k3=20)
    fighters[2].status = fighters[3].status = Status.REFUGE
    orders = with_default_orders(fighters, {}, Random(1))
    assert (orders[2], orders[3]) == (Order(RETIRE), Order(RETURN))


def test_the_longer_knights_last_the_more_rounds_make_an_exchange():
    rounds = [rounds_per_exchange([Fighter.of(1, sheet(hp=hp))]) for hp in (1, 50, 999)]
    assert rounds == [2, 13, 30]


def test_champions_go_by_the_renown_of_their_captives_and_lesser_knights_by_their_service():
    fighters = field(3, 3)
    fighters[11].renown, fighters[3].guards = 12, 2
    for captive, captor in [(11, 1), (12, 2), (13, 2)]:
        fighters[captive].captor = captor
    assert (honours.champions(fighters), honours.acknowledged(fighters)) == ([1], [3])
    assert honours.champions(fighters, barred=[1]) == [2]


def mustered(rng, knights=24, clerics=()):
    sheets = {k: FirstEditionSheet.stock(rng.randint(1, 16), rng) for k in range(1, knights + 1)}
    fighters = {k: Fighter.of(k, sheets[k]) for k in sheets}
    for side, host in zip(
        Side, divide_into_sides(list(fighters.values()), clerics, rng), strict=True
    ):
        for knight in host:
            fighters[knight].side = side
    return fighters


@pytest.mark.parametrize("seed", range(10))
def test_sides_are_of_equal_strength_and_clerics_stay_together(seed):
    fighters = mustered(Random(seed), 23, clerics={1, 2, 3})
    red, blue = (sum(f.strength for f in fighters.values() if f.side is side) for side in Side)
    assert red == pytest.approx(blue, rel=0.04)
    assert len({fighters[cleric].side for cleric in (1, 2, 3)}) == 1


@pytest.mark.sampling
def test_over_two_hundred_melees_neither_side_is_favoured_and_six_exchanges_decide_most():
    winners, decisive = Counter(), 0
    for seed in range(200):
        rng = Random(seed)
        fighters = mustered(rng)
        rounds = rounds_per_exchange(list(fighters.values()))
        for number in range(SUGGESTED_EXCHANGES):
            if not honours.is_decided(fighters):
                exchange = Exchange(
                    fighters, lambda _, __, dice, rng=rng: dice.roll(rng), rng, True
                )
                exchange.fight({}, rounds, first_round=number * rounds + 1)
                assert max(Counter(exchange.pairings.values()).values(), default=0) <= 3
        winners[honours.winner(fighters)] += 1
        # Knights resting in the refuge are off the field too, but may return, so do not count.
        decisive += (
            sum(f.status in (Status.CAPTURED, Status.SPARED) for f in fighters.values()) >= 12
        )
    assert max(winners[RED], winners[BLUE]) <= 120
    assert decisive > 140


def test_renumbering_reaches_every_knight_whom_a_fighter_or_an_event_names():
    fighters = field(k11=1)
    [capture] = fight(fighters, {1: (ATTACK, 11), 11: (ATTACK, 1)}, hitters=[1]).events
    fighters[1].foe, new = 11, {1: 7, 11: 8}
    captor, captive = (fighter.renumbered(new) for fighter in fighters.values())
    assert (captor.id, captor.foe, captor.captor) == (7, 8, None)
    assert (captive.id, captive.captor, captive.wounded_by) == (8, 7, [7])
    assert (capture.renumbered(new).knight, capture.renumbered(new).other) == (8, 7)
