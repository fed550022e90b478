"""Tests the kinds of magical healing."""

from knights.rules.cures import Cure


def test_a_cure_is_labelled_with_what_it_heals():
    assert Cure.SERIOUS.label == "Cure serious wounds (2d8+1)"
    assert Cure.PALADIN.label == "A paladin's hands (2 hp a level)"
