"""Tests foot combat sheets, generated knights, and purchases between combats."""

from random import Random

import pytest
from pydantic import ValidationError

from knights.rules.foot.gear import Skill
from knights.rules.foot.sheet import FootSheet, skill_cost
from lists.systems.foot.options import Options
from tests.lists.systems.foot.duel import FOOT, knight
from tourney.engine.schema import first_error_message

SPENT = {"axe_skill": 5, "shield_skill": 4}


def dealings(**fields):
    return {
        dealing.key: dealing
        for dealing in FOOT.economy.available_purchases(knight(**fields), Options())
    }


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("2 Axes and a sword (damaged)", "axe, axe, damaged broadsword"),
        (["Pole arm", "fine sword"], "fine broadsword, polearm"),
        ("None", "none"),
    ],
)
def test_weapons_are_read_as_people_write_them(typed, weapons):
    assert knight(weapons=typed).weapons == weapons


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"weapons": "lance"}, "weapons: A lance cannot be used on foot."),
        ({"weapons": "axe, mace"}, "weapons: “mace” is not one of axe"),
        ({"weapons": "13 axes"}, "weapons: A knight keeps at most 12"),
        ({"prestige": 0}, "prestige: "),
        ({"strength": 11}, "strength: "),
        ({"armour": "mail"}, "armour: "),
    ],
)
def test_an_impossible_value_is_refused_by_its_name(fields, complaint):
    with pytest.raises(ValidationError) as refusal:
        knight(**fields)
    assert first_error_message(refusal.value).startswith(complaint)


def test_a_sheet_says_what_he_is_and_owns():
    sheet = knight(honour=-2, armour="Heavy armour", armour_damaged=True, shield=True, squire=True)
    assert sheet.description == "Prestige 1, Honor −2, experience 0"
    assert sheet.kit == "axe, shield, damaged heavy armour, a squire"
    assert sheet.goods == {"shield": 20, "heavy armour": 200, "axe": 10}
    assert FOOT.figures(sheet, Options())["rating"].value == 1


def test_one_too_weak_for_his_weapon_is_pointed_out():
    sheet = knight(weapons="flail")
    assert FOOT.sheet_warnings(sheet, Options()) == ["The flail needs Strength 6."]
    assert FOOT.economy.missing_requirement(sheet, Options()) == "a weapon to fight with"


def test_a_generated_beginner_is_built_by_the_book_and_any_can_fight():
    for seed in range(60):
        ranks = [FootSheet.stock(1, Random(seed)).ranks(skill) for skill in Skill]
        assert max(ranks) <= 5
        assert 20 <= sum(map(skill_cost, ranks)) <= 25
        assert not FOOT.sheet_warnings(FootSheet.stock(seed % 41, Random(seed)), Options())


def test_a_repair_costs_half_the_price():
    offers = dealings(weapons="damaged broadsword", armour="heavy", armour_damaged=True)
    assert (offers["mend broadsword"].price, offers["mend armour"].price) == (25, 100)


def test_level_n_costs_n_from_build_points_and_then_experience():
    assert dealings(axe_skill=2)["train axe"].hint == "3 build points"
    assert "train axe" not in dealings(experience=5, **SPENT)
    lesson = dealings(experience=6, **SPENT)["train axe"]
    assert knight(experience=6, **SPENT).changed(lesson.changes) == knight(
        **SPENT | {"axe_skill": 6}
    )


def test_the_market_offers_what_he_lacks_and_can_use():
    prices = {key: dealing.price for key, dealing in dealings(strength=4, **SPENT).items()}
    assert prices == {
        "buy axe": 10,
        "buy shield": 20,
        "buy light armour": 100,
        "buy heavy armour": 200,
        "hire squire": 100,
    }
    full = dealings(weapons="12 axes", shield=True, armour="heavy", squire=True, **SPENT)
    assert list(full) == ["dismiss squire"]


def test_taking_back_a_dent_that_was_mended_gives_no_second_weapon():
    assert knight().changed({"damaged axe": -1}).weapons == "axe"


def test_a_die_that_the_dm_sets_is_always_a_d6():
    assert {str(FOOT.dice_for(roll, knight())) for roll in FOOT.rolls} == {"1d6"}
