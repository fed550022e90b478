"""Tests that the figures filled in for a knight suit those that the roster gives."""

from random import Random

import pytest

from knights.rosters.parser import fill_sheet
from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.adnd.second_edition import SecondEditionSheet
from knights.rules.blank_sheet import BlankSheet
from knights.rules.fifth_edition import MELEE_FIELDS, FifthEditionSheet
from knights.rules.foot.gear import STRENGTH_NEEDED, Skill
from knights.rules.foot.sheet import FootSheet
from knights.rules.hero import HeroSheet


def sheets(kind, **given):
    """Fill in one row under many names, each of which draws another stock knight."""
    return [fill_sheet(kind, f"Knight {n}", {"level": 6} | given)[0] for n in range(20)]


@pytest.mark.parametrize("kind", [FifthEditionSheet, FootSheet, BlankSheet])
def test_a_level_alone_changes_nothing_of_the_joust(kind):
    assert kind.stock(6, Random(1)).implied_values({"level"}).keys() <= {*MELEE_FIELDS}


@pytest.mark.parametrize("kind", [FirstEditionSheet, SecondEditionSheet])
def test_a_shield_comes_with_stock_armour_or_with_its_own_plus(kind):
    assert {sheet.shield for sheet in sheets(kind)} == {True}
    assert {sheet.shield for sheet in sheets(kind, armour="chain")} == {False}
    assert {sheet.shield for sheet in sheets(kind, armour="chain", shield_plus=1)} == {True}


def test_nobodys_sex_is_guessed():
    assert {sheet.female for sheet in sheets(FirstEditionSheet)} == {False}


def test_a_knight_with_his_own_figures_gets_no_talent_by_chance():
    assert {sheet.specialist for sheet in sheets(SecondEditionSheet, hp=40)} == {False}
    assert {sheet.born_to_the_saddle for sheet in sheets(FifthEditionSheet, ac=18)} == {False}


def test_no_score_is_made_up_for_bonuses_that_are_written():
    for sheet in sheets(FifthEditionSheet, attack=7, save=4):
        assert (sheet.strength, sheet.dexterity, sheet.bonus("attack").value) == (None, None, 7)
        assert sheet.wisdom >= 8


def test_a_knight_on_foot_can_wield_the_weapon_that_he_brings():
    for sheet in sheets(FootSheet, weapons="flail"):
        assert sheet.strength >= 6
        assert sheet.flail_skill > 0
        assert sheet.flail_skill >= max(sheet.axe_skill, sheet.broadsword_skill)
        assert not sheet.shield


def test_a_knight_on_foot_is_given_the_weapon_that_he_is_trained_in():
    for sheet in sheets(FootSheet, polearm_skill=4):
        assert (sheet.weapons, sum(map(sheet.ranks, Skill))) == ("polearm", 4)


def test_skills_that_are_written_beside_weapons_are_all_that_he_has():
    for sheet in sheets(FootSheet, weapons="axe", shield_skill=2):
        assert (sheet.shield, sum(map(sheet.ranks, Skill))) == (True, 2)


def test_a_weak_knight_on_foot_is_given_no_weapon_too_heavy_for_him():
    arms = [arm for sheet in sheets(FootSheet, strength=4) for arm in sheet.arms]
    assert {STRENGTH_NEEDED[arm.weapon] for arm in arms} == {4}


def test_the_usual_purse_goes_by_level_and_is_never_empty():
    assert [BlankSheet(level=level).default_purse for level in (0, 1, 6)] == [500, 500, 3_000]


def test_a_heros_lance_and_encumbrance_suit_his_strength_and_armour():
    knights = sheets(HeroSheet, strength=13, armour=1)
    assert {(sheet.lance, sheet.encumbrance) for sheet in knights} == {("light", 0)}
