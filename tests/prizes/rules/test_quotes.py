"""The odds against the rules that they stand for."""

from math import exp
from random import Random

import pytest

from lists.rules.registry import SYSTEMS
from tourney.prizes.rules.handicapping import lead
from tourney.prizes.rules.quotes import Form, Odds, quote, strength, worths


def chance(log_odds):
    return 1 / (1 + exp(-log_odds))


@pytest.mark.sampling
@pytest.mark.parametrize("rules", worths())
def test_what_a_level_is_worth_still_agrees_with_the_rules(rules):
    ridden = lead(SYSTEMS[rules], 8, 4, Random(1), pairs=30)
    kept = strength(rules, Form(8)) - strength(rules, Form(4))
    assert chance(kept) == pytest.approx(chance(ridden), abs=0.15)


def test_backing_both_gains_nothing_and_the_odds_have_an_end():
    assert quote("adnd1", Form(6), Form(6)) == (Odds(1, 1), Odds(1, 1))
    assert quote("adnd1", Form(40, wins=30), Form(0)) == (Odds(1, 10), Odds(10, 1))
    for level in range(41):
        red, blue = quote("adnd1", Form(level), Form(6))
        assert red == blue[::-1]


def test_under_a_system_that_has_no_table_only_records_count():
    assert quote("new", Form(12), Form(1)) == (Odds(1, 1), Odds(1, 1))
    assert quote("new", Form(1, wins=2), Form(12, losses=2)) == (Odds(2, 3), Odds(3, 2))
