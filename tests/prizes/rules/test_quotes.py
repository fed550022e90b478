"""Tests the odds quoted for wagers against the rules that they approximate."""

import json
from math import exp
from random import Random

import pytest

from lists.systems.registry import SYSTEMS
from tourney.prizes.rules.handicapping import lead, rewrite
from tourney.prizes.rules.quotes import LEVELS, Form, Odds, level_weights, quote, strength


def chance(log_odds):
    return 1 / (1 + exp(-log_odds))


@pytest.mark.sampling
@pytest.mark.parametrize("rules", level_weights())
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


def test_the_host_pays_whole_gold_and_takes_no_stake_that_would_win_none():
    long, short = Odds(3, 2), Odds(2, 5)
    assert (str(long), long.slug, str(Odds(1, 1))) == ("3 to 2", "3-2", "evens")
    assert (long.winnings(5), short.min_stake, short.winnings(3), short.winnings(2)) == (
        7,
        3,
        1,
        0,
    )


def test_handicapping_one_system_leaves_the_others_lines_alone(tmp_path):
    table = tmp_path / "levels.json"
    table.write_text(json.dumps({"adnd2": [], "hero": [1, 2, 3, 4]}))
    rewrite(table, ["adnd2"], pairs=2)
    found = json.loads(table.read_text())
    assert (len(found["adnd2"]), found["hero"]) == (len(LEVELS) - 1, [1, 2, 3, 4])
    assert sum(found["adnd2"]) > 0
