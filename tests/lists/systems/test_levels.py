"""Tests the measure of what a level is worth, which the guests' odds rest on."""

from math import exp

import pytest

from lists.systems.house.files import PRESETS
from lists.systems.levels import level_worths
from lists.systems.registry import SYSTEMS, system_for


@pytest.mark.parametrize("rules", ["chainmail", "called"])
def test_where_sheets_play_no_part_a_level_is_worth_exactly_nothing(rules):
    system = SYSTEMS[rules]
    assert level_worths(system, system.options(), passes=120) == (0, 0, 0, 0)


@pytest.mark.sampling
def test_a_level_is_worth_more_under_a_rule_whose_figure_grows_faster():
    [skill] = PRESETS["opposed"].stored()["figures"]
    steep = system_for(PRESETS["opposed"].with_changes(figures=[skill | {"levels_per_point": 1}]))
    usual, more = (level_worths(s, s.options(), 800) for s in (SYSTEMS["opposed"], steep))
    assert 0 < sum(usual) < 0.7 * sum(more)


@pytest.mark.sampling
def test_the_measure_agrees_with_a_far_longer_one():
    """Fifteen hundred independent matches gave a knight of level 8 a 76% chance over level 4."""
    system = SYSTEMS["adnd1"]
    lead = level_worths(system, system.options(), passes=1_000)[1]
    assert 1 / (1 + exp(-lead)) == pytest.approx(0.76, abs=0.07)
