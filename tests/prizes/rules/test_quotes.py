"""Tests the odds that are quoted for wagers."""

from tourney.prizes.rules.quotes import Form, Odds, quote

WORTHS = (0.8, 1.2, 0.8, 0.5)


def test_a_level_between_two_steps_is_worth_its_share():
    assert quote(WORTHS, Form(8), Form(6)) == (Odds(1, 2), Odds(2, 1))


def test_backing_both_gains_nothing_and_the_odds_have_an_end():
    assert quote(WORTHS, Form(6), Form(6)) == (Odds(1, 1), Odds(1, 1))
    assert quote(WORTHS, Form(40, wins=30), Form(0)) == (Odds(1, 10), Odds(10, 1))
    for level in range(41):
        red, blue = quote(WORTHS, Form(level), Form(6))
        assert red == blue[::-1]


def test_if_levels_could_not_be_measured_only_records_count():
    assert quote((), Form(12), Form(1)) == (Odds(1, 1), Odds(1, 1))
    assert quote((), Form(1, wins=2), Form(12, losses=2)) == (Odds(2, 3), Odds(3, 2))


def test_the_host_pays_whole_gold_and_takes_no_stake_that_would_win_none():
    long, short = Odds(3, 2), Odds(2, 5)
    assert (str(long), long.slug, str(Odds(1, 1))) == ("3 to 2", "3-2", "evens")
    assert (long.winnings(5), short.min_stake, short.winnings(3), short.winnings(2)) == (
        7,
        3,
        1,
        0,
    )
