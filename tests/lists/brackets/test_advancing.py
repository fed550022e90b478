"""Tests how a bracket moves on: winners, re-rides, walkovers, healing and several lists."""

import pytest

from knights.actions.healing import set_condition
from knights.actions.kit import borrow_kit
from knights.rules.classes import OPEN
from lists.actions.advancing import book_pairings
from lists.actions.days import close_lists, reopen_lists
from lists.actions.entry import admit, withdraw
from lists.actions.judges import call_foul, correct_ruling
from lists.actions.match.attempts import call_match, call_off
from lists.actions.match.dice import ride_pass
from lists.actions.match.overrides import declare_result
from lists.actions.pairings import decide_pairing, replace_cheat, set_round_length, withdraw_ruling
from lists.cues import BracketCue
from lists.formats.bracket import How
from lists.selectors.state import TournamentState
from lists.selectors.titles import TitleStatus, title_races
from lists.systems.sides import Side
from tests.support.brackets import Field
from tests.support.systems import ONE_OF_EACH
from tourney.core.errors import AlreadyDone, Forbidden, Refused
from tourney.core.live.board_control import hold, reveal_all, set_pace
from tourney.core.log.actions import DM, ActionContext
from tourney.core.log.scope import ReadScope
from tourney.core.log.undo import redo, undo
from tourney.engine.settings import Penalty
from tourney.flow.bouts import run_bracket
from tourney.flow.next_step import Do
from tourney.prizes.actions.ransom import Answer, answer_claim
from tourney.prizes.selectors.claims import claim_states

pytestmark = pytest.mark.usefixtures("db")


def champions(field):
    return field.numbers(knight.id for knight in title_races(field.state)[OPEN].champions)


def disqualify(field, seed):
    call_foul(field.dm, knight=field.seed[seed], name="Magic", penalty=Penalty.DISQUALIFICATION)


def decide(field, key, seed):
    decide_pairing(field.dm, stage=field.stage.id, key=key, winner=field.seed.get(seed))


def public(field):
    return TournamentState(ReadScope.public(field.tournament))


def test_a_match_is_booked_as_soon_as_both_its_riders_are_known_and_an_undo_unbooks_it():
    field = Field(8)
    field.win(8, 4)
    assert field.queue == [(2, 7), (3, 6), (8, 4)]
    field.undo()
    assert field.queue == [(2, 7), (3, 6)]


def test_the_daily_cap_does_not_bind_a_stage():
    field = Field(4, matches_a_day=1)
    field.win(1, 3, 3)
    close_lists(field.dm)
    assert champions(field) == (3,)


def test_after_three_double_falls_the_judges_choose_and_nobody_has_lost_a_match():
    field = Field(2)
    for _ in range(3):
        field.both_fall(1)
    assert (field.queue, field.step.do) == ([], Do.RULE_ON_PAIRING)
    with pytest.raises(Refused):
        decide(field, "F1.1", None)
    decide(field, "F1.1", 2)
    close_lists(field.dm)
    assert (champions(field), field.record(field.seed[1])) == ((2,), (0, 0))


def test_a_match_that_is_called_off_is_booked_again():
    field = Field(2)
    call_match(field.dm, match=(match := field.match_of(1).id))
    with pytest.raises(Refused, match="being ridden"):
        decide(field, "F1.1", 1)
    call_off(field.dm, match=match)
    assert field.queue == [(1, 2)]


def test_one_round_can_be_made_the_best_of_three_until_it_begins():
    field = Field(4)
    set_round_length(field.dm, stage=field.stage.id, round_key="F1", best_of=3)
    field.win(1, 2, 1, 2)
    assert field.queue == [(1, 2)]
    with pytest.raises(Refused, match="yet to begin"):
        set_round_length(field.dm, stage=field.stage.id, round_key="F1", best_of=1)
    field.win(2)
    assert (field.bracket.is_finished, field.bracket.pairings[-1].score) == (True, (1, 2))


@pytest.mark.parametrize(("heals", "wounds"), [(True, 0), (False, 30)])
def test_the_clerics_heal_between_rounds_unless_told_not_to(heals, wounds):
    field = Field(4, heal_between_rounds=heals)
    field.win(1)
    set_condition(field.dm, knight=field.seed[1], hp=20)
    field.win(2)
    assert field.knight(field.seed[1]).harm.wounds == wounds


def test_a_knight_too_hurt_to_ride_waits_for_a_cure_or_a_walkover():
    field = Field(2)
    set_condition(field.dm, knight=field.seed[1], hp=0)
    assert field.step.do is Do.RULE_ON_PAIRING
    decide(field, "F1.1", 2)
    assert (field.queue, field.bracket.pairings[0].how) == ([], How.WALKOVER)
    withdraw_ruling(field.dm, stage=field.stage.id, key="F1.1")
    assert (field.step.do, field.knight(field.seed[1]).hp) == (Do.CALL_MATCH, 50)


def test_a_knight_who_has_lost_his_gear_is_offered_a_loan():
    field = Field(2, "double", players=(2,), ransom=True)
    field.win(1)
    answer_claim(field.dm, claim=min(claim_states(field.scope)), answer=Answer.GOODS)
    assert field.step.do is Do.RULE_ON_PAIRING
    borrow_kit(field.dm, knight=field.seed[2])
    assert field.step.do is Do.CALL_MATCH


def test_a_withdrawal_gives_a_walkover_which_a_return_takes_back():
    field = Field(4)
    field.win(2)
    withdraw(field.dm, knight=field.seed[1])
    assert field.queue == [(4, 2)]
    with pytest.raises(Refused, match="must return"):
        withdraw_ruling(field.dm, stage=field.stage.id, key="W1.1")
    admit(field.dm, knight=field.seed[1])
    assert field.queue == [(1, 4)]


def test_two_who_have_left_give_the_next_foe_a_bye():
    field = Field(8)
    field.win(1)
    withdraw(field.dm, knight=field.seed[1])
    field.win(2, 3)
    withdraw(field.dm, knight=field.seed[5])
    withdraw(field.dm, knight=field.seed[4])
    field.win(3)
    close_lists(field.dm)
    assert (len(field.state.ridden), champions(field)) == (4, (3,))


def test_a_withdrawal_from_a_round_robin_gives_a_walkover_in_each_round():
    field = Field(4, "round-robin")
    withdraw(field.dm, knight=field.seed[1])
    field.play()
    assert [p.how for p in field.bracket.path(field.seed[1])] == [How.WALKOVER] * 3


def test_the_last_knight_a_cheat_beat_can_take_his_place():
    field = Field(4)
    field.win(1, 2)
    disqualify(field, 1)
    assert (field.queue, field.step.do) == ([], Do.RULE_ON_PAIRING)
    replace_cheat(field.dm, stage=field.stage.id, knight=field.seed[1])
    assert field.queue == [(4, 2)]
    with pytest.raises(Refused, match="Nobody can"):
        replace_cheat(field.dm, stage=field.stage.id, knight=field.seed[1])
    correct_ruling(field.dm, foul=field.state.fouls[0].id, penalty=None)
    assert field.queue == [(1, 2)]


def test_a_disqualified_champions_title_passes_to_the_runner_up():
    field = Field(4)
    field.win(1, 2, 1)
    close_lists(field.dm)
    disqualify(field, 1)
    assert champions(field) == (2,)


def test_ending_the_jousts_early_leaves_the_title_to_the_judges_and_reopening_rides_on():
    field = Field(4)
    field.win(1, 2)
    close_lists(field.dm)
    race = title_races(field.state)[OPEN]
    assert (race.state, field.numbers(k.id for k in race.level)) == (TitleStatus.DEADLOCKED, (1, 2))
    reopen_lists(field.dm)
    assert field.queue == [(1, 2)]


def test_a_ride_off_is_a_decider_and_leaves_the_totals_alone():
    field = Field(3, "round-robin")
    field.win(2, 3, 1)
    field.win(2, 3, 2)
    close_lists(field.dm)
    assert [match.kind for match in field.state.ridden] == ["joust"] * 3 + ["decider"] * 3
    assert (champions(field), field.record(field.seed[2])) == ((2,), (1, 1))


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_one_press_runs_the_bracket_up_to_a_players_match(rules):
    field = Field(8, rules=rules, players=(3,))
    field.win(3)
    while field.step.do is not Do.CALL_MATCH:
        run_bracket(field.dm)
        if field.step.do is not Do.CALL_MATCH:
            assert field.step.do is Do.RULE_ON_PAIRING
            field.take_a_step()
    assert 3 in field.numbers(field.step.subject.knights)
    with pytest.raises(Refused, match="needs a player"):
        run_bracket(field.dm)


@pytest.mark.parametrize("format_", ["knockout", "double", "round-robin", "swiss"])
def test_one_press_runs_a_bracket_with_no_players_to_its_end_and_a_second_tap_does_nothing(format_):
    field = Field(6, format_, rules="adnd2", lists=2)
    run_bracket(ActionContext(field.tournament, DM, "a tap", field.rng))
    assert field.step.do is Do.END_JOUSTS
    with pytest.raises(AlreadyDone):
        run_bracket(ActionContext(field.tournament, DM, "a tap", field.rng))


def test_the_board_pauses_on_the_bracket_between_rounds_and_a_held_reveal_bounds_it():
    field = Field(8, rules="hero", players=(1,))
    field.win(1)
    hold(field.dm)
    with pytest.raises(Forbidden):
        run_bracket(field.marshal(1))
    field.win(4)
    field.revise(field.seed[1], is_player=False)
    run_bracket(field.dm)
    assert len(field.scope.reveal.held_cues(BracketCue)) >= 2
    assert [p.how for p in public(field).stages[0].bracket.pairings if p.how] == [How.RIDDEN]


def lists_in_use(field):
    return sorted(match.list_number for match in field.state.matches if not match.outcome)


def test_the_first_round_is_spread_over_eight_lists():
    assert lists_in_use(Field(16, lists=8)) == list(range(1, 9))


def test_no_list_is_idle_while_a_match_is_ready():
    field = Field(8, lists=2)
    assert [match.list_number for match in field.state.queue] == [1, 2, 1, 2]
    call_match(field.dm, match=field.match_of(4).id)
    field.win(1, 2)
    assert (field.match_of(3).list_number, lists_in_use(field)) == (1, [1, 2])


def test_a_redo_out_of_order_leaves_the_gold_button_a_next_step():
    field = Field(4, lists=2)
    field.win(1)
    first = field.tournament.log_entries.last().number
    undo(field.dm, number=first)
    field.win(2)
    redo(field.dm, number=first)
    assert (field.queue, field.step.do) == ([], Do.BOOK_PAIRINGS)
    book_pairings(field.dm)
    assert field.queue == [(1, 2)]


def test_a_match_booked_on_one_list_does_not_spoil_what_another_has_yet_to_show():
    field = Field(4, lists=2)
    set_pace(field.dm, pace="stately")
    slow = field.match_of(1).id
    call_match(field.dm, match=slow)
    ride_pass(field.dm, match=slow, number=1)
    if not field.replay(slow).result:
        declare_result(field.dm, match=slow, winner=Side.RED)
    field.win(2)
    assert len(field.queue) == 1
    assert ([m.winner for m in public(field).ridden], public(field).queue) == ([field.seed[2]], [])
    call_match(field.dm, match=field.state.queue[0].id)
    assert [match.id for match in public(field).matches if match.is_in_progress] == [slow]
    reveal_all(field.dm)
    assert public(field).in_progress.pairing == "F1.1"
