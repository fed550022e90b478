"""Tests that in each contest skill tells without deciding, and that no choice is always best."""

from itertools import product
from random import Random
from statistics import mean

import pytest

from lists.systems.house.files import CONTESTS, PRESETS
from lists.systems.house.standings import Standing, State
from tests.lists.systems.house.rules import game
from tourney.engine.prompts import play

pytestmark = [pytest.mark.sampling, pytest.mark.parametrize("key", CONTESTS)]


def share_won(key, skills, games, always=None):
    """Return how often slot 0 wins, choosing `always` or else as a rival does."""
    contest, rng = game(key, *({"skill": skill} for skill in skills)), Random(key)

    def answer(_, prompt):
        return always if always and prompt.choice and not prompt.slot else prompt.asks.roll(rng)

    return mean(contest.replay(answer)[-1].end.winners == [0] for _ in range(games))


def test_a_lead_of_four_beats_one_rival_about_three_times_in_four(key):
    assert share_won(key, (6, 2), 1_000) == pytest.approx(0.75, abs=0.05)


def test_no_habit_gives_much_of_an_edge_between_equals(key):
    [choice] = PRESETS[key].choices
    assert max(share_won(key, (3, 3), 400, option.key) for option in choice.options) < 0.62


def worth(key, option, skill, number, foes):
    """Return what one round brings, over every face of the d20s: points, or staying upright.

    In the race, the horse has been spurred on every leg so far.
    """
    contest, found = game(key, {"skill": skill}, {"skill": skill}), []
    tired = Standing(damage=2 * (number - 1) * (key == "race"))
    for face, bluff in product(range(1, 21), range(1, 21) if key == "drinking" else [0]):

        def answer(prompt, face=face, bluff=bluff):
            if prompt.choice:
                return foes if prompt.slot else option
            return {"bluff": bluff, "vote": 0}.get(prompt.purpose, 10 if prompt.slot else face)

        me, _ = play(contest.round(State((tired, tired), number)), answer).beats[-1].standings
        found.append(not me.why_out if key == "drinking" else me.points)
    return mean(found)


def test_every_option_is_the_best_one_for_somebody_in_some_round(key):
    options = [option.key for option in PRESETS[key].choices[0].options]
    best = set()
    for skill in (-1, 3, 7):
        for number in (1, 3, 7) if key in ("archery", "drinking") else (1, 3):
            for foes in options if key == "wrestling" else options[:1]:
                worths = {option: worth(key, option, skill, number, foes) for option in options}
                first, second, *_ = sorted(options, key=worths.get, reverse=True)
                best |= {first} if worths[first] > worths[second] else set()
    assert best == set(options)
