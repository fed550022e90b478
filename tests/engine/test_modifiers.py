"""Tests which rolls a modifier touches, and for how long."""

import pytest

from tourney.engine.modifiers import Life, OpenModifier, apply_modifiers
from tourney.engine.working import Working


@pytest.mark.parametrize(("life", "passes"), [(Life.ROLL, [2]), (Life.MATCH, [2, 3, 4])])
def test_a_life_begins_at_its_first_pass(life, passes):
    assert [number for number in range(1, 5) if life.covers(2, number)] == passes


@pytest.mark.parametrize("sign", [1, -1])
def test_only_the_modifiers_of_that_roll_enter_its_working(sign):
    given = [
        OpenModifier(roll="attack", amount=2, name="luck"),
        OpenModifier(roll="save", amount=5),
    ]
    found = apply_modifiers(given, "attack", Working(10, "base"), sign)
    assert found == Working(10, "base").plus(2 * sign, "luck")
