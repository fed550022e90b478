"""Estimates each entrant's chance of winning, from what a lead is worth under the rule itself."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from random import Random

from lists.systems.house.interpreter import Entrant, Game
from lists.systems.house.schema import Rule
from tourney.contests.course import Figures

LEAD = 4
TRIAL_GAMES, TRIAL_STEPS = 300, 5_000
"""The trial stops at either limit, so that a long rule cannot keep a page waiting."""
MAX_STRENGTH = 20


def weights(rule: Rule, field: Sequence[Figures]) -> list[float]:
    """Return a weight for each entrant, in proportion to his chance."""
    worth, numbers = _point_worth(rule.model_dump_json()), [f for f in rule.figures if not f.dice]
    leads = (sum(int(each[f.key]) - f.default for f in numbers) for each in field)
    return [exp(max(-MAX_STRENGTH, min(worth * lead, MAX_STRENGTH))) for lead in leads]


@lru_cache(maxsize=64)
def _point_worth(stored: str) -> float:
    """Measure what one point of a figure adds to the log odds of beating an ordinary entrant."""
    rule, rng = Rule.model_validate_json(stored), Random(0)
    if not (better := {f.key: f.default + LEAD for f in rule.figures if not f.dice}):
        return 0
    game, wins, steps = Game(rule, [Entrant(better), Entrant()]), [1, 1], 0
    for _ in range(TRIAL_GAMES):
        rounds = game.replay(lambda _, prompt: prompt.asks.roll(rng))
        end = rounds[-1].end
        assert end
        for slot in end.winners:
            wins[slot] += 1
        if (steps := steps + sum(len(played.beats) for played in rounds)) > TRIAL_STEPS:
            break
    return log(wins[0] / wins[1]) / (LEAD * len(better))
