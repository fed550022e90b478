"""Tests the knockout and the double elimination, and how any pairing is decided."""

import pytest

from lists.formats.bracket import How, Part, Source, State
from lists.formats.stages import last_victory, late_seeds
from tests.lists.formats.support import Game


def test_a_bracket_of_eight_has_the_standard_order():
    assert Game("knockout", 8).pairs == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_byes_go_to_the_top_seeds():
    byes = [p.winner for p in Game("knockout", 13).bracket.pairings if p.how is How.BYE]
    assert sorted(byes) == [1, 2, 3]


def test_a_slot_is_a_source_that_fills_when_its_match_is_won():
    game = Game("knockout", 4)
    game.win(4)
    final = game.bracket.by_key["F1.1"]
    assert final.sources == (Source("winner", "W1.1"), Source("winner", "W1.2"))
    assert (final.knights, final.state, final.loser) == ((4, None), State.PENDING, None)
    game.correct(game.bracket.by_key["W1.1"], 1)
    assert game.bracket.by_key["F1.1"].knights == (1, None)


def test_rounds_are_named_and_only_the_last_stages_final_is_for_a_title():
    rounds = list(dict.fromkeys(p.round for p in Game("knockout", 16).bracket.pairings))
    assert [r.name for r in rounds] == ["Round of 16", "Quarter-final", "Semi-final", "Final"]
    assert [r.is_final for r in rounds] == [False, False, False, True]
    assert not Game("knockout", 2, sends=2).bracket.pairings[0].round.is_final


def test_knights_are_placed_by_how_far_they_got():
    assert Game("knockout", 8).play().places == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 5, 8: 5}


def test_a_match_for_third_place_parts_the_beaten_semi_finalists():
    game = Game("knockout", 4, third_place=True)
    game.win(1, 2)
    assert game.pairs == [(4, 3), (1, 2)]
    game.win(4, 2)
    assert game.places == {2: 1, 1: 2, 4: 3, 3: 4}


def test_after_a_double_fall_they_ride_again_and_after_three_the_judges_choose():
    game, states = Game("knockout", 2), []
    for _ in range(3):
        game.ride({game.ready[0]: None})
        states.append(game.bracket.pairings[0].state)
    assert states == [State.READY, State.READY, State.DEADLOCKED]
    game.rule(game.bracket.pairings[0], 2, How.JUDGES)
    assert (game.places, game.bracket.pairings[0].how) == ({2: 1, 1: 2}, How.JUDGES)


def test_the_judges_choice_gives_way_when_a_correction_finds_a_winner():
    game = Game("knockout", 2)
    for _ in range(3):
        game.ride({game.ready[0]: None})
    game.rule(game.bracket.pairings[0], 2, How.JUDGES)
    game.correct(game.bracket.pairings[0], 1)
    assert (game.places[1], game.bracket.pairings[0].how) == (1, How.RIDDEN)


def test_a_result_that_was_let_stand_outlasts_its_correction():
    game = Game("knockout", 2).play()
    game.rule(game.bracket.pairings[0], 1, How.STANDS)
    assert game.bracket.pairings[0].how is How.RIDDEN
    game.correct(game.bracket.pairings[0], 2)
    assert (game.places[1], game.bracket.pairings[0].how) == (1, How.STANDS)


@pytest.mark.parametrize(
    ("lengths", "winners", "score"),
    [({}, [1, 2, None, 2], (1, 2)), ({"F1": 5}, [1, 1, 2, 1], (3, 1)), ({"F1": 1}, [2], (0, 1))],
)
def test_a_series_ends_when_one_has_won_most_of_it(lengths, winners, score):
    game = Game("knockout", 2, final_best_of=3, lengths=lengths)
    for winner in winners:
        game.ride({game.ready[0]: winner})
    assert (game.bracket.is_finished, game.bracket.pairings[0].score) == (True, score)


def test_a_match_that_is_booked_or_being_ridden_needs_no_other():
    game = Game("knockout", 4)
    game.ride({game.ready[0]: None}, has_begun=False, is_over=False)
    game.ride({game.ready[0]: None}, is_over=False)
    assert (game.ready, game.bracket.begun) == ([], {2})
    assert game.bracket.by_match[1].knights == (1, 4)
    assert [pairing.has_begun for pairing in game.bracket.pairings] == [False, True, False]
    assert [pairing.matches for pairing in game.bracket.pairings] == [[1], [2], []]


def test_two_who_cannot_ride_leave_a_bye_for_the_next_foe():
    game = Game("knockout", 4)
    game.rule(game.ready[0], None)
    game.win(3)
    assert (game.bracket.is_finished, game.bracket.pairings[-1].how) == (True, How.BYE)
    assert game.places[3] == 1


def test_the_final_of_a_double_is_ridden_again_only_if_the_unbeaten_rider_loses_it():
    game = Game("double", 4)
    game.win(1, 2, 1, 3, 2)
    assert game.pairs == [(1, 2)]
    game.win(2)
    assert [(p.round.name, p.knights) for p in game.ready] == [("Second final", (1, 2))]
    game.correct(game.bracket.by_key["F1.1"], 1)
    assert (game.bracket.is_finished, game.places) == (True, {1: 1, 2: 2, 3: 3, 4: 4})


def test_a_loser_who_drops_does_not_meet_the_same_foe_at_once():
    pairings = Game("double", 16).play().bracket.pairings
    met = [frozenset(pairing.knights) for pairing in pairings if pairing.round.number <= 4]
    assert len(met) == len(set(met)) == 25


def test_in_a_shield_touch_draw_each_seed_in_turn_chooses_from_those_left():
    game = Game("knockout", 7, shield_touch=True)
    assert (game.bracket.chooser, game.bracket.choices) == (2, [3, 4, 5, 6, 7])
    game.touch(3)
    assert (game.bracket.chooser, game.bracket.choices) == (4, [5, 6, 7])
    game.touch(7)
    game.touch(6)
    assert (game.bracket.chooser, game.bracket.touches) == (None, [(2, 3), (4, 7), (5, 6)])
    first = [p.knights for p in game.bracket.pairings if p.round.number == 1]
    assert first == [(1, None), (5, 6), (2, 3), (4, 7)]


def test_a_late_entry_takes_the_lowest_bye_whose_holder_has_not_ridden():
    game = Game("knockout", 5)
    assert late_seeds(game.bracket, 9) == [6, 7, 8]
    game.win(2)
    assert late_seeds(game.bracket, 9) == [8]
    game.enter_late(8)
    assert game.pairs == [(1, 8), (4, 5)]


def test_nobody_enters_late_once_the_first_round_is_over():
    game = Game("knockout", 5)
    game.win(4)
    assert late_seeds(game.bracket) == []


def test_the_last_knight_a_cheat_beat_can_take_his_place_until_either_rides_again():
    game = Game("double", 8)
    assert last_victory(game.bracket, 1) is None
    game.win(1, 4)
    assert last_victory(game.bracket, 1).loser == 8
    assert last_victory(game.bracket, 8) is None
    game.win(5)
    assert last_victory(game.bracket, 1) is None


def test_a_path_has_a_knights_pairings_in_order():
    parts = [p.round.part for p in Game("double", 4).play().bracket.path(2)]
    assert parts == [Part.WINNERS, Part.WINNERS, Part.LOSERS, Part.FINAL]
