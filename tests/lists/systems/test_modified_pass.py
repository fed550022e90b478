"""Tests advantage and bonuses of dice, which every system gets without knowing of them."""

from random import Random

import pytest

from lists.systems.base import Rider
from lists.systems.combat import Combat
from lists.systems.joust_file import play_file
from lists.systems.modified_pass import shown_faces
from lists.systems.registry import SYSTEMS
from tests.lists.systems import test_fifth as fifth
from tourney.engine.dice import Modified, Pool
from tourney.engine.modifiers import OpenModifier
from tourney.engine.prompts import Prompt


def bonuses(roll, *amounts):
    return tuple(OpenModifier(roll=roll, amount=amount, name="luck") for amount in amounts)


def red_throw(purpose, red, red_dice, blue_dice=fifth.MISS):
    combat = Combat(SYSTEMS["5e"], SYSTEMS["5e"].options(), (red, fifth.rider()))
    played = combat.ride(lambda prompt: (red_dice, blue_dice)[prompt.slot].get(prompt.purpose))
    throws = (t for beat in played.beats for t in beat.throws)
    return next((t for t in throws if (t.side, t.purpose) == (0, purpose)), None) or played.awaited


@pytest.mark.parametrize(
    ("amounts", "typed", "value", "target", "faces"),
    [
        (["advantage"], [4, 12], 12, 12, (4, 12)),
        (["advantage", "advantage"], [4, 12], 12, 12, (4, 12)),
        (["disadvantage"], [4, 12], 4, 12, (4, 12)),
        (["advantage", "disadvantage"], [4], 4, 12, ()),
        (["1d8"], [6, 5], 6, 7, ()),
        (["-1d4", 2, "advantage", "1d6"], [3, 9, 4, 1], 9, 13, (3, 9)),
    ],
)
def test_the_kept_die_is_tried_against_a_target_that_counts_the_further_dice(
    amounts, typed, value, target, faces
):
    red = fifth.rider(bonuses=bonuses("attack", *amounts))
    throw = red_throw("attack", red, fifth.MISS | {"attack": typed}, fifth.MISS)
    assert (throw.value, throw.target, throw.faces) == (value, target, faces)


def test_the_further_dice_are_asked_for_with_the_roll_and_only_if_it_is_made():
    red = fifth.rider(bonuses=bonuses("attack", "advantage", "1d8") + bonuses("save", "1d4"))
    [prompt] = red_throw("attack", red, {"action": "none"})
    assert (str(prompt.asks), prompt.faces) == ("d20 twice + 1d8", 3)
    assert red_throw("save", red, {"action": "none", "attack": [1, 1, 1]}) == []


@pytest.mark.parametrize(("amount", "typed"), [("disadvantage", [3]), ("advantage", [2, 3])])
def test_the_rules_own_advantage_is_cancelled_and_never_doubled(amount, typed):
    red = fifth.rider(bonuses=bonuses("save", amount), born_to_the_saddle=True)
    assert red_throw("save", red, fifth.MISS | {"save": typed}, fifth.HIT).value == 3


def test_a_pool_shows_the_faces_that_were_kept():
    pool, twice = Pool(2, 6), Modified(Pool(2, 6), keeps=1)
    assert shown_faces(Prompt(0, "damage", "", twice), [1, 2, 6, 5]) == (6, 5)
    assert shown_faces(Prompt(0, "damage", "", pool), [1, 2]) == (1, 2)


def test_a_joust_file_takes_dice_and_advantage():
    knight = {"attack": 5, "ac": 16, "save": 5, "animal_handling": 2}
    blessed = knight | {"name": "Odo", "bonuses": [{"roll": "attack", "amount": "1d8"}]}
    passes = [[fifth.MISS | {"attack": [7, 5]}, fifth.MISS]]
    file = {"rules": "5e", "knights": [blessed, knight | {"name": "Maud"}], "passes": passes}
    assert play_file(file, Random(1)).passes[0].end[0]["hit"]


def wins(system, amount):
    sheet, rng = system.sheet.stock(5, Random(1)), Random(2)
    given = tuple(b for roll in ("attack", "lance") for b in bonuses(roll, amount))
    combat = Combat(system, system.options(), (Rider(sheet, bonuses=given), Rider(sheet)))
    ends = ([*combat.play_to_end(lambda _: lambda p: p.asks.roll(rng))][-1][1] for _ in range(60))
    return sum(bool(end.outcome and end.outcome.winner == 0) for end in ends)


@pytest.mark.sampling
@pytest.mark.parametrize("rules", [key for key in SYSTEMS if "attack" in SYSTEMS[key].rolls])
@pytest.mark.parametrize(("good", "bad"), [("advantage", "disadvantage"), ("1d8", "-1d8")])
def test_a_good_modifier_wins_more_than_a_bad_one_under_every_system(rules, good, bad):
    assert wins(SYSTEMS[rules], good) > wins(SYSTEMS[rules], bad)
