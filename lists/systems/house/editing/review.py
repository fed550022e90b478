"""Reads a draft as far as it can be read, and words its faults for someone who sees no keys."""

import re
from collections.abc import Sequence
from copy import deepcopy
from functools import cached_property, lru_cache

from pydantic import ValidationError

from lists.systems.house.checks import BANDS, Problem
from lists.systems.house.editing.drafts import Draft, put, with_final_keys
from lists.systems.house.files import InvalidRule, parse_rule
from lists.systems.house.schema import Outcome, Roll, Rule
from lists.systems.house.terms import MAX_SCORE, Aim, Natural, On
from tourney.engine.schema import error_message

STAND_INS = {"title": "Unnamed", "label": "Unnamed"}
"""These fields have no default to stand in for a value that is refused."""
OTHERWISE = "Pick another, or change the order."
REWORDED = {
    r"There is no figure called .*": "This uses a figure that has been removed. Pick another.",
    r"No figure called .* is dice\.": "This rolls a figure that is no longer dice. Pick another.",
    r"The figure .* is dice\. (.*)": r"This adds a figure that is dice. \1",
    r"No roll called .* before this\.": f"This uses a roll that is later or gone. {OTHERWISE}",
    r"No roll called .* after this\.": f"This changes a roll that is earlier or gone. {OTHERWISE}",
    r"No switch, option .*": f"This depends on something that is later or gone. {OTHERWISE}",
    r"No outcome without a condition covers this roll\.": "Add an outcome that has no condition.",
    r"No outcome without a condition covers (.*)\.": (
        r"Nothing says what happens on \1. Widen an outcome, or add one that has no condition."
    ),
    r"(Between two ordinary entrants) with \w+ switched(.*)": r"\1, with a switch changed\2",
}


class Review:
    """A draft as it stands now. `readable` has a default for each value that was refused."""

    def __init__(self, draft: Draft) -> None:
        data, self._refused = _without_unused(draft), []
        try:
            self.readable = Rule.model_validate(data)
        except ValidationError as error:
            self._refused = [Problem(e["loc"], error_message(e)) for e in error.errors()]
            for problem in self._refused:
                path = problem.path[:-1] if isinstance(problem.path[-1], int) else problem.path
                put(data, path, STAND_INS.get(str(path[-1])))
            self.readable = Rule.model_validate(data)

    @property
    def problems(self) -> Sequence[Problem]:
        return self._refused or _check(self.readable)

    @cached_property
    def rule(self) -> Rule | None:
        """Return the finished rule, unless it has a problem."""
        return None if self.problems else with_final_keys(self.readable)


@lru_cache(maxsize=32)
def _check(rule: Rule) -> tuple[Problem, ...]:
    """Check a rule only once, since that plays it and the odds ask twice a second."""
    try:
        parse_rule(rule.stored())
    except InvalidRule as invalid:
        return tuple(map(_reworded, invalid.problems))
    return ()


def _without_unused(draft: Draft) -> Draft:
    """Drop the values that do not apply now. The draft keeps them, in case they apply again."""
    data = deepcopy(draft)
    for roll in data["rolls"]:
        aim = Aim(roll["aim"]) if "aim" in roll else None
        if not aim:
            roll.pop("against", None)
        has_naturals = aim not in (None, Aim.HIGHEST_UNDER) and (
            roll.get("dice") or roll.get("dice_figure")
        )
        for name, is_high in (("natural_high", True), ("natural_low", False)):
            if roll.pop(name, None) and aim and has_naturals:
                roll[name] = natural_result(aim, is_high)
        for outcome in roll["outcomes"]:
            if outcome.get("on") not in BANDS:
                outcome |= {"low": None, "high": None}
    return data


def natural_result(aim: Aim, is_high: bool) -> Natural:
    return Natural.FAILS if aim.is_under == is_high else Natural.SUCCEEDS


def _reworded(problem: Problem) -> Problem:
    for pattern, words in REWORDED.items():
        if found := re.fullmatch(pattern, problem.message):
            return Problem(problem.path, found.expand(words))
    return problem


def is_shadowed(roll: Roll, index: int) -> bool:
    """Say whether one earlier outcome takes every result that this outcome could have."""
    on, low, high = _band(roll, roll.outcomes[index])
    earlier = (_band(roll, outcome) for outcome in roll.outcomes[:index] if not outcome.when)
    return any(e is On.ANY or (e is on and a <= low and high <= b) for e, a, b in earlier)


def _band(roll: Roll, outcome: Outcome) -> tuple[On, int, int]:
    least = roll.aim.least_margin if roll.aim else 0
    if outcome.on is On.SUCCESS:
        return On.MARGIN, least, MAX_SCORE
    if outcome.on is On.FAILURE:
        return On.MARGIN, -MAX_SCORE, least - 1
    low, high = outcome.low, outcome.high
    return outcome.on, -MAX_SCORE if low is None else low, MAX_SCORE if high is None else high
