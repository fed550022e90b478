"""Tests the round robin and Swiss, and the ride-offs that part their ties."""

from collections import Counter

import pytest

from lists.formats.bracket import Drawn, How, Part
from lists.formats.round_robin import count_pools, snake
from lists.formats.stages import late_seeds
from tests.lists.formats.support import Game


def beats(*results):
    """Make a judge of matches: each pair here goes to its first, and any other to the top seed."""
    return lambda pair: next((one for one, other in results if {one, other} == {*pair}), min(pair))


def ride_offs(game):
    return [p.knights for p in game.bracket.pairings if p.round.part is Part.RIDE_OFF]


def test_a_round_robin_is_ridden_in_rounds_and_the_top_two_meet_last():
    game = Game("round-robin", 4)
    assert game.pairs == [(1, 4), (2, 3)]
    assert [p.knights for p in game.bracket.pairings][-2:] == [(1, 2), (3, 4)]
    assert late_seeds(game.bracket) == []


def test_pools_are_dealt_by_snake_seeding():
    assert snake(8, 3) == [[1, 6, 7], [2, 5, 8], [3, 4]]


@pytest.mark.parametrize(
    ("knights", "largest", "sends", "pools"),
    [(16, None, 0, 1), (17, None, 0, 2), (16, None, 8, 4), (8, None, 8, 2), (13, 4, 8, 4)],
)
def test_a_large_field_or_one_that_feeds_a_bracket_splits(knights, largest, sends, pools):
    assert count_pools(knights, largest, sends) == pools


def test_of_two_who_are_level_the_one_who_beat_the_other_is_first():
    game = Game("round-robin", 4).play(beats((2, 1), (4, 2)))
    assert (game.places, ride_offs(game)) == ({2: 1, 1: 2, 3: 3, 4: 4}, [])


def test_three_who_beat_each_other_ride_off_until_one_is_left():
    game = Game("round-robin", 3).play(beats((3, 1)))
    assert ride_offs(game) == [(1, 2), (1, 3), (2, 3)] * 2 + [(2, 3), (1, 2)]
    assert [(r.knight, r.wins, r.won_ride_off) for r in game.bracket.placings] == [
        (1, 1, True),
        (2, 1, False),
        (3, 1, False),
    ]


def test_a_tie_that_decides_nothing_is_not_ridden_off():
    game = Game("round-robin", 4).play(beats((4, 2)))
    assert (game.places, ride_offs(game)) == ({1: 1, 2: 2, 3: 2, 4: 2}, [])


def test_a_foul_that_cancels_a_victory_counts_in_the_table():
    assert Game("round-robin", 3, penalties=Counter({1: 1})).play().bracket.placings[0].wins == 1


def test_the_winners_of_pools_ride_off_for_the_title():
    game = Game("round-robin", 8, pools=2).play(beats((2, 1)))
    assert [table.name for table in game.bracket.tables] == ["Pool A", "Pool B"]
    assert ride_offs(game) == [(1, 2)]
    assert game.places == {2: 1, 1: 2, 4: 3, 3: 3, 5: 5, 6: 5, 8: 7, 7: 7}


def test_pools_send_their_firsts_and_then_their_seconds():
    game = Game("round-robin", 8, pools=2, sends=4).play()
    assert ([row.knight for row in game.bracket.placings[:4]], ride_offs(game)) == (
        [1, 2, 4, 3],
        [],
    )


def test_the_next_of_each_pool_ride_off_for_a_place_left_over():
    game = Game("round-robin", 9, pools=3, sends=4).play()
    assert ride_offs(game) == [(5, 6), (4, 6), (4, 5)]
    assert [row.knight for row in game.bracket.placings if row.place <= 4] == [1, 2, 3, 4]


def test_pools_past_the_alphabet_are_numbered():
    assert Game("round-robin", 54, pools=27).bracket.tables[-1].name == "Pool 27"


def test_a_tie_between_two_who_never_come_stays_a_tie():
    game = Game("round-robin", 2)
    while game.ready:
        game.rule(game.ready[0], None)
    assert (game.bracket.is_finished, game.places) == (True, {1: 1, 2: 1})


def test_swiss_opens_with_the_top_half_against_the_bottom_and_then_like_records_meet():
    game = Game("swiss", 8)
    game.pair()
    assert sorted(game.pairs) == [(1, 5), (2, 6), (3, 7), (4, 8)]
    game.win(1, 2, 3, 8)
    game.pair()
    assert sorted(game.pairs) == [(1, 3), (2, 8), (4, 6), (5, 7)]


@pytest.mark.parametrize(("size", "rounds"), [(2, 1), (4, 2), (5, 3), (8, 3), (9, 4)])
def test_swiss_has_just_enough_rounds_to_find_a_winner(size, rounds):
    assert Game("swiss", size).play().facts.drawn[-1].round == rounds


def test_the_bye_is_a_win_and_goes_to_the_lowest_who_has_had_none():
    game = Game("swiss", 5).play()
    assert [p.winner for p in game.bracket.pairings if p.how is How.BYE] == [5, 4, 3]
    assert (game.bracket.byes[5], Game("knockout", 3).bracket.byes) == (1, {})
    assert sum(row.wins for row in game.bracket.placings) == 9


def test_swiss_parts_equal_records_by_the_wins_of_their_foes():
    game = Game("swiss", 6, rounds=2)
    game.change(drawn=[Drawn(1, 1, 3), Drawn(1, 2, 5), Drawn(1, 4, 6)])
    game.win(1, 2, 4)
    game.change(drawn=[*game.facts.drawn, Drawn(2, 1, 6), Drawn(2, 2, 4), Drawn(2, 3, 5)])
    game.win(1, 2, 5)
    assert [(r.knight, r.wins, r.tiebreak) for r in game.bracket.placings[:2]] == [
        (2, 2, 2),
        (1, 2, 0),
    ]


def test_a_fresh_foe_is_found_however_far_down_he_is():
    game = Game("swiss", 40, rounds=39)
    pairs = [(1, foe) for foe in range(2, 41) if foe != 20]
    game.change(drawn=[Drawn(number, *pair) for number, pair in enumerate(pairs, start=1)])
    game.ride(dict.fromkeys(game.bracket.pairings, 1))
    game.pair()
    assert (len(game.pairs), game.pairs[-1]) == (20, (1, 20))


def test_those_left_with_no_fresh_foe_have_byes():
    game = Game("swiss", 4, rounds=3)
    game.pair()
    game.win(1, 2)
    game.pair(present=[1, 3])
    assert game.facts.drawn[2:] == [Drawn(2, 1, None), Drawn(2, 3, None)]


def test_swiss_keeps_players_apart_within_a_record():
    game = Game("swiss", 4)
    game.pair(kept_apart={1, 3})
    assert (1, 3) not in game.pairs


def test_a_late_entry_joins_the_next_swiss_round():
    game = Game("swiss", 3)
    game.pair()
    assert late_seeds(game.bracket, 2) == [4, 5]
    game.enter_late(4)
    game.win(1)
    game.pair()
    assert (sorted(game.pairs), late_seeds(game.bracket)) == ([(1, 3), (2, 4)], [])


def test_a_shield_touch_draw_pairs_the_first_swiss_round():
    game = Game("swiss", 5, shield_touch=True)
    game.touch(2)
    assert (game.bracket.next_round, game.bracket.chooser, game.bracket.choices) == (0, 3, [4])
    game.touch(4)
    assert (game.pairs, game.bracket.byes) == ([(1, 2), (3, 4)], {5: 1})
