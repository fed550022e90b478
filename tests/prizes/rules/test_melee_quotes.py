"""Tests the odds that are quoted on the melee."""

from tourney.prizes.rules.quotes import Form, quote_champions, quote_sides


def test_the_larger_side_is_the_favourite():
    assert [*map(str, quote_sides([Form(5)] * 3, [Form(5)] * 2))] == ["2 to 5", "5 to 2"]


def test_a_champions_odds_follow_his_level():
    odds = quote_champions([Form(9), Form(4), Form(4)])
    assert [*map(str, odds)] == ["1 to 2", "5 to 1", "5 to 1"]
