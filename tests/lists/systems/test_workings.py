"""Tests how a roll's working reads, and that the roller's version keeps the foe's secrets."""

from random import Random

import pytest

from lists.systems.base import Rider
from lists.systems.combat import Combat
from lists.systems.registry import SYSTEMS
from lists.systems.rolls import Reading
from tourney.engine.dice import D20
from tourney.engine.prompts import Prompt
from tourney.engine.working import Term, Working

AC_20 = Working(20, "AC", start_term=Term.FOE).to_beat()
THAC0_10 = Working(10, "THAC0")


@pytest.mark.parametrize(
    ("target", "words"),
    [
        (AC_20.minus(9, "attack bonus"), "d20 + 9, to beat AC 20: +9 attack bonus"),
        (THAC0_10.minus(0, "the foe's AC", Term.FOE), "d20, to reach THAC0 10"),
        (Working(9, "to save").plus(1, "a curse"), "d20 − 1, to reach 9 (to save): −1 a curse"),
        (AC_20.held(2, 20), "d20, to beat AC 20: the need is never over 20"),
    ],
)
def test_a_target_reads_as_the_table_would_say_it(target, words):
    assert target.as_test("d20", under=False) == words


def test_a_roll_under_names_its_number_first():
    target = Working(11, "Riding").minus(2, "knockback")
    assert target.as_test("3d6", under=True) == "3d6, at or under 9: 11 Riding, −2 knockback"


def test_foes_who_give_the_same_target_look_the_same_to_the_roller():
    def against(ac, spent_plate):
        target = THAC0_10.minus(ac, "the foe's AC", Term.FOE)
        if spent_plate:
            target = target.minus(1, "the foe's plate is spent", Term.FOE)
        return target.held(1, 20).for_roller()

    assert against(1, spent_plate=True) == against(2, spent_plate=False)
    assert against(-10, spent_plate=False) == against(-14, spent_plate=False)
    assert str(against(-14, spent_plate=False)).endswith("+10 the foe's AC and the roll's limit")


def test_an_armour_class_beyond_the_die_is_not_given_away():
    ac_25, ac_30 = (Working(ac, "AC", start_term=Term.FOE).held(2, 20) for ac in (25, 30))
    assert ac_25.for_roller() == ac_30.for_roller()


@pytest.mark.parametrize("rules", [key for key, system in SYSTEMS.items() if system.rolls])
def test_in_every_system_the_rollers_working_comes_to_the_same_number(rules):
    system, rng = SYSTEMS[rules], Random(1)
    riders = tuple(Rider(system.sheet.stock(level, rng)) for level in (5, 8))
    played = Combat(system, system.options(), riders).play_to_end(
        lambda _: lambda prompt: prompt.asks.roll(rng)
    )
    throws = [throw for ridden, _ in played for beat in ridden.beats for throw in beat.throws]
    worked = [throw for throw in throws if isinstance(throw.working, Working)]
    assert worked
    for throw in worked:
        assert throw.own_explanation
        assert throw.working.for_roller().value == throw.working.value
        assert throw.target in (None, throw.working.value)
    assert not any(throw.own_explanation for throw in throws if throw not in worked)
    assert all(throw.explanation for throw in throws)


def test_a_prompt_explains_its_target_if_it_has_one():
    attack = Prompt(0, "attack", "Attack", D20, THAC0_10)
    assert (attack.explanation, int(attack.target)) == ("d20, to reach THAC0 10", 10)
    assert Prompt(0, "damage", "Damage", D20).explanation == ""


def test_a_lance_that_fails_its_save_is_good_news_on_a_low_roll():
    shiver, attack = (SYSTEMS["adnd1"].rolls[purpose] for purpose in ("shiver", "attack"))
    assert shiver.read(15, under=False, passed=False) == Reading(shiver, 14, True, True)
    assert attack.read(15, under=False, passed=False) == Reading(attack, 15, False, False)
    assert str(shiver) == "Lance"
