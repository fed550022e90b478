"""Tests the simulation of odds: its margins of error, and the tree that speeds it up."""

from collections import Counter
from dataclasses import replace
from random import Random

from lists.systems import odds
from lists.systems.base import Outcome, Reason, Rider
from lists.systems.combat import Combat
from lists.systems.odds import BATCH_SIZE, NO_FIXED_CHOICES, Odds, Simulator, mean
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tourney.engine.dice import D20
from tourney.engine.prompts import Prompt
from tourney.engine.working import Working


def bout(rules):
    system = SYSTEMS[rules]
    return Combat(system, system.options(), (Rider(system.sheet.blank()),) * 2)


def precise_odds(combat, habits=NO_FIXED_CHOICES):
    simulator, found = Simulator(combat, habits=habits), Odds()
    while not found.is_precise:
        found += simulator.ride(BATCH_SIZE, first=found.matches)
    return found


def counted(red, blue):
    wins = (Outcome(side, Reason.LANCES) for side in Side)
    return Odds(Counter(dict(zip(wins, (red, blue), strict=True))))


def test_even_odds_take_longest_to_sharpen_and_a_few_matches_prove_little():
    assert [counted(n, n).is_precise for n in (0, 15_000, 15_500)] == [False, False, True]
    assert counted(11_700, 1_300).is_precise
    assert counted(10, 0).margin > 0.5


def test_a_tree_that_is_full_gives_the_same_odds(monkeypatch):
    whole = Simulator(bout("hero")).ride(60)
    monkeypatch.setattr(odds, "MAX_KEPT", 20)
    trials = Simulator(bout("hero"))
    assert trials.ride(60) == whole
    assert trials.kept < 50


def test_the_dice_are_the_same_each_time_unless_others_are_given():
    usual, again, other = (
        Simulator(bout("adnd2"), rng).ride(30) for rng in (None, None, Random(1))
    )
    assert usual == again != other


def test_a_match_that_never_ends_is_undecided():
    habits = [{"aim": "helm", "position": "shield low"}] * 2
    found = Simulator(bout("chainmail"), habits=habits).ride(5)
    assert (found.undecided, found.lengths) == (1, {100: 5})


def test_a_foregone_conclusion_is_sharp_after_two_stages():
    unhorses = {"aim": "sinister chief", "position": "steady seat"}
    found = precise_odds(bout("chainmail"), [unhorses, {"aim": "helm", "position": "shield low"}])
    assert (found.matches, found.wins, mean(found.lengths)) == (2_000, [1, 0], 1)


def test_the_house_jousts_odds_tell_hits_apart_since_the_higher_strikes_first():
    attack = Prompt(Side.RED, "attack", "Attack", D20, Working(11, "to hit"))
    hints = SYSTEMS["5e"].odds_hints
    gists = [hints.answer_key(attack, roll) for roll in (2, 10, 11, 12)]
    assert gists[0] == gists[1] != gists[2] != gists[3]
    save = replace(attack, purpose="save")
    assert hints.answer_key(save, 11) == hints.answer_key(save, 12)
