"""Tests the drawing of sides, and seeded properties of whole melees under every system."""

from collections import Counter
from random import Random

import pytest

from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from melee.rules.field import Field
from melee.rules.muster import divide_into_sides, powers, rounds_per_exchange
from tests.melee.support import WITH_BLOWS, fight_out, fighter
from tests.support.factories import sheet

BETTER_ARMED = {
    "adnd1": {"armour": "full plate", "weapon_plus": 2},
    "adnd2": {"armour": "full plate", "weapon_plus": 2},
    "5e": {"ac": 19, "damage": "1d8+3"},
    "hero": {"armour": 10, "melee_dice": 7},
    "foot": {"armour": "light", "shield": True},
}


def mustered(rng, rules="adnd1", knights=24, clerics=(), party=()):
    stock = SYSTEMS[rules].sheet.stock
    field = Field(
        rules, [fighter(stock(rng.randint(1, 16), rng), rules, k + 1) for k in range(knights)]
    )
    for side, host in zip(Side, divide_into_sides(powers(field), clerics, party, rng), strict=True):
        for knight in host:
            field[knight].side = side
    return field


@pytest.mark.parametrize("rules", WITH_BLOWS)
@pytest.mark.parametrize("seed", range(3))
def test_sides_are_of_equal_power_with_the_party_together_and_the_clerics_together(rules, seed):
    field = mustered(Random(seed), rules, 23, clerics={1, 2, 3}, party={4, 5, 6, 7})
    power = powers(field)
    red, blue = (sum(power[f.id] for f in field.members(side)) for side in Side)
    assert red == pytest.approx(blue, rel=0.06)
    assert [len({field[k].side for k in band}) for band in ((1, 2, 3), (4, 5, 6, 7))] == [1, 1]


def test_the_party_brings_its_clerics_fellows_and_is_parted_only_if_it_is_everyone():
    power = dict.fromkeys(range(1, 5), 30)
    assert sorted(divide_into_sides(power, [1, 2], [2, 3], Random(1))) == [[1, 2, 3], [4]]
    assert [*map(len, divide_into_sides(power, [], list(power), Random(1)))] == [2, 2]


def test_the_longer_knights_last_the_more_rounds_make_an_exchange():
    fields = [Field("adnd1", [fighter(sheet(hp=hp))]) for hp in (1, 50, 999)]
    assert [*map(rounds_per_exchange, fields)] == [2, 13, 30]


def test_a_strong_fifth_edition_fighter_musters_as_the_strongest_of_her_level():
    kind, rng = SYSTEMS["5e"].sheet, Random(1)
    hers = kind.model_validate({"level": 5, "strength": 20, "wisdom": 10, "ac": 19})
    sheets = [hers, *(kind.stock(5, rng) for _ in range(8))]
    power = powers(Field("5e", [fighter(s, "5e", n) for n, s in enumerate(sheets, start=1)]))
    assert max(power, key=power.get) == 1


@pytest.mark.sampling
@pytest.mark.parametrize("rules", WITH_BLOWS)
def test_the_better_armed_win(rules):
    plain, winners = SYSTEMS[rules].sheet.blank(), Counter()
    for seed in range(20):
        better = Side(seed % 2)
        sheets = {better: plain.with_changes(**BETTER_ARMED[rules]), better.foe: plain}
        field = Field(rules, [fighter(sheets[n % 2], rules, n, Side(n % 2)) for n in range(1, 7)])
        list(fight_out(field, Random(seed)))
        winners[field.winner is better] += 1
    assert winners[True] >= 17


@pytest.mark.sampling
@pytest.mark.parametrize("rules", WITH_BLOWS)
def test_in_any_melee_three_at_most_fight_one_and_an_empty_side_never_beats_one_that_stands(rules):
    for seed in range(8):
        field = mustered(rng := Random(seed), rules, knights=rng.randint(2, 16))
        for report in fight_out(field, rng):
            assert max(Counter(m.foe for m in report.marks if m.foe).values(), default=0) <= 3
        assert field.empty_sides != [field.winner]


@pytest.mark.sampling
@pytest.mark.slow
def test_over_two_hundred_melees_neither_side_is_favoured_and_most_are_decisive():
    winners, decisive = Counter(), 0
    for seed in range(200):
        field = mustered(rng := Random(seed))
        list(fight_out(field, rng))
        winners[field.winner] += 1
        decisive += sum(f.is_out for f in field) >= 12
    assert max(winners[side] for side in Side) <= 120
    assert decisive > 140
