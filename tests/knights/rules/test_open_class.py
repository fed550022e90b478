"""Tests the one open class, which stands beside the four jousting classes."""

from knights.rules.classes import DIVISIONS, OPEN, JoustingClass, division_for, parse_division


def test_the_open_class_comes_last_and_takes_every_level():
    assert [division.order for division in DIVISIONS] == [0, 1, 2, 3, 4]
    assert (OPEN.levels[0], OPEN.levels[-1]) == (1, 16)
    assert [division_for(3, one_class=one) for one in (True, False)] == [
        OPEN,
        JoustingClass.ESQUIRE,
    ]


def test_every_division_is_found_by_its_stored_name():
    assert [parse_division(str(division)) for division in DIVISIONS] == DIVISIONS
