"""Tests the visual effects and sounds of a pass, beat by beat."""

from itertools import pairwise

from lists.systems.effects import animations, sounds
from tests.lists.systems.test_combat import BLUE, BOUT, RED

DICE = {RED: {"attack": 20, "damage": 5, "shiver": 1}, BLUE: {"attack": 1, "save": 1, "fall": 2}}
RIDDEN = BOUT.ride(lambda prompt: DICE[prompt.slot][prompt.purpose])
STEPS = list(pairwise([BOUT.initial_beat, *RIDDEN.beats]))


def test_each_rider_is_pictured_with_only_what_has_just_befallen_him():
    red, blue = ([word for step in STEPS for word in animations(*step, s)] for s in (RED, BLUE))
    assert red == ["splintering"]
    assert blue == ["struck", "wide", "struck", "falling"]


def test_the_public_hears_each_thing_as_it_happens():
    assert [sounds(*step, is_won=step is STEPS[-1]) for step in STEPS] == [
        ["hooves"],
        ["crash", "dice", "whoosh"],
        ["crash", "dice"],
        ["dice", "fall"],
        ["dice"],
        ["dice", "splinters"],
        ["fanfare"],
    ]


def test_a_beat_that_is_shown_again_is_silent():
    _, clash = STEPS[1]
    assert sounds(clash, clash, is_won=False) == []
