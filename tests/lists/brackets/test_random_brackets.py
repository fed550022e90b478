"""Plays whole brackets through the real actions, with withdrawals, fouls, corrections and undos."""

from contextlib import suppress
from random import Random

import pytest

from knights.rules.classes import OPEN
from lists.actions.entry import withdraw
from lists.actions.judges import call_foul
from lists.actions.match.corrections import correct_result
from lists.selectors import eligibility
from lists.selectors.match.replay import MatchReplay
from lists.selectors.titles import title_races
from lists.systems.sides import Side
from tests.support.brackets import Field
from tests.support.systems import ONE_OF_EACH
from tests.test_random_play import check_ledger
from tourney.core.errors import Refused
from tourney.engine.settings import Penalty
from tourney.flow.corrections import correct
from tourney.flow.next_step import Do, NextStepFinder
from tourney.flow.rehearsal import carry_out
from tourney.web.console.play.next_step import GoldButton

FORMATS = ["knockout", "double", "round-robin", "swiss"]
MOST_STEPS = 2_000


def upset(field, rng):
    state, knight = field.state, rng.choice(list(field.seed.values()))
    match rng.choice(["withdraw", "disqualify", "correct", "correct", "undo"]):
        case "withdraw" | "disqualify" as how if (
            sum(k.is_entered for k in state.knights.values()) > 2
        ):
            if how == "withdraw":
                withdraw(field.dm, knight=knight)
            else:
                call_foul(field.dm, knight=knight, name="Magic", penalty=Penalty.DISQUALIFICATION)
        case "correct" if state.ridden:
            new = {"match": rng.choice(state.ridden).id, "winner": rng.choice([*Side, None])}
            correct(field.dm, correction=correct_result, voids=rng.random() < 0.5, **new)
        case "undo":
            field.undo()


def check_no_list_is_idle(state):
    ready = [m for m in state.matches if not m.outcome and not eligibility.why_not_call(state, m)]
    riders = [knight for match in ready for knight in match.knights]
    if len(riders) == len(set(riders)):
        assert len({match.list_number for match in ready}) == min(len(ready), len(state.lists))


def play(size, format_, rules):
    rng = Random(f"{size} {format_}")
    field = Field(
        size,
        format_,
        rules,
        lists=rng.choice([1, 1, 3]),
        pool_size=4,
        third_place=rng.random() < 0.5,
        shield_touch=rng.random() < 0.3,
        heal_between_rounds=rng.random() < 0.8,
        second_stage="knockout" if size > 7 and rng.random() < 0.3 else "none",
    )
    upsets = 5
    for _ in range(MOST_STEPS):
        state = field.state
        if upsets and rng.random() < 0.4:
            upsets -= 1
            with suppress(Refused):
                upset(field, rng)
            continue
        check_no_list_is_idle(state)
        if (step := NextStepFinder(on := state.on(1)).next_step()).do is Do.GO_TO_LIST:
            step = NextStepFinder(on := state.on(step.subject)).next_step()
        replay = on.in_progress and MatchReplay.of(state.scope, on.in_progress.id)
        assert GoldButton(NextStepFinder(on), replay).for_dm().label
        if state.is_closed:
            check_ledger(state)
            assert all(stage.bracket.is_finished for stage in state.current_stages.values())
            return field
        carry_out(field.dm, step)
    raise AssertionError("The bracket has no end.")


def check_it_ends_with_one_champion(field):
    race = title_races(field.state)[OPEN]
    # If the winner is disqualified and those behind him are level, the judges choose.
    winner = field.knight(field.bracket.placings[0].knight)
    assert len(race.champions) == 1 or not winner.is_entered
    field.play()
    assert field.step.do is Do.FINISH


@pytest.mark.parametrize("format_", FORMATS)
def test_a_small_bracket_always_has_a_next_step_and_ends_with_one_champion(db, format_):
    check_it_ends_with_one_champion(play(6, format_, "chainmail"))


@pytest.mark.slow
@pytest.mark.parametrize("size", range(5, 71, 5))
def test_a_field_of_any_size_always_has_a_next_step_and_ends_with_one_champion(db, size):
    rules = list(ONE_OF_EACH)[size // len(FORMATS) % len(ONE_OF_EACH)]
    check_it_ends_with_one_champion(play(size, FORMATS[size % len(FORMATS)], rules))
