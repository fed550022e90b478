"""Tests how sheets, gold and names are parsed, and how knights are generated."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from knights.rules.adnd import scores
from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.adnd.scores import Score
from knights.rules.classes import JoustingClass
from knights.stock import generate_drafts
from tests.support.factories import sheet
from tourney.engine.names import clean_name
from tourney.engine.schema import Gold, first_error_message


@pytest.mark.parametrize(
    ("typed", "written", "to_hit", "damage"),
    [
        (3, "3", -3, -1),
        ("15", "15", 0, 0),
        ("17/87", "17/87", 1, 1),
        ("18", "18", 1, 2),
        ("18/1", "18/01", 1, 3),
        ("18/50", "18/50", 1, 3),
        (" 18 / 59 ", "18/59", 2, 3),
        ("18(76)", "18/76", 2, 4),
        ("18/99%", "18/99", 2, 5),
        ("18/00", "18/00", 3, 6),
        ("18/100", "18/00", 3, 6),
        ("19/00", "19/00", 3, 7),
        ("25", "25", 7, 14),
    ],
)
def test_strength_is_read_as_people_write_it(typed, written, to_hit, damage):
    score = Score.parse(typed)
    assert str(score) == written
    assert (scores.strength_to_hit(score), scores.strength_damage(score)) == (to_hit, damage)


@pytest.mark.parametrize("typed", ["", "2", "26", "18/0", "18/101", "18.5", "strong", "1859", None])
def test_an_impossible_or_ambiguous_score_is_refused(typed):
    with pytest.raises(ValueError, match=r"score|percentile"):
        Score.parse(typed)


@given(st.integers(3, 25), st.integers(0, 100))
def test_a_score_reads_back_as_it_is_written(whole, percentile):
    assert Score.parse(str(Score(whole, percentile))) == Score(whole, percentile)


def test_a_sheet_reads_the_same_in_any_case_or_spelling():
    typed = {
        "Class": "Magic User",
        "LEVEL": " 5 ",
        "Strength": 12,
        "dexterity": "12",
        "HP": "50",
        "Armor": "Chainmail",
        "Armor Plus": "+1",
        "shield": "yes",
        "shield-plus": "−1",
    }
    clean = sheet(calling="magic-user", armour="chain", armour_plus=1, shield_plus=-1)
    assert FirstEditionSheet.model_validate(typed) == clean


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"level": 41}, "level: This cannot be over 40."),
        ({"level": True}, "level: Give a whole number."),
        ({"hp": "lots"}, "hp: Give a whole number."),
        ({"armour": "plate"}, "armour: This should be 'none', 'padded'"),
        ({"shield": False, "shield_plus": 1}, "shield_plus: This knight carries no shield"),
        ({"strenght": 12}, "strenght: There is no such field."),
        ({"overrides": {"luck": 1}}, "overrides: luck is not one of ac,"),
    ],
)
def test_a_wrong_field_is_refused_by_name(fields, complaint):
    with pytest.raises(ValidationError) as error:
        sheet(**fields)
    assert first_error_message(error.value).startswith(complaint)


@pytest.mark.parametrize("typed", [1200, "1200", "1,200 gp", "1.200", "1 200 GP", "1'200gp"])
def test_gold_is_read_as_people_write_it(typed):
    assert TypeAdapter(Gold).validate_python(typed) == 1_200


@pytest.mark.parametrize("typed", ["-1", "1,20", "12.5", "plenty"])
def test_gold_that_is_no_whole_sum_is_refused(typed):
    with pytest.raises(ValidationError):
        TypeAdapter(Gold).validate_python(typed)


def test_a_name_loses_only_its_stray_spaces():
    assert clean_name("  Sir\u00a0 <b>Ödo</b>\t騎士 ") == "Sir <b>Ödo</b> 騎士"


@pytest.mark.parametrize("typed", ["", " \u200b ", "a\0b", "\ud800", "x" * 61])
def test_an_invalid_name_is_refused(typed):
    with pytest.raises(ValueError, match=r"name|60 characters"):
        clean_name(typed)


def test_the_four_classes_by_level():
    levels = [0, 4, 5, 8, 9, 12, 13, 40]
    assert [JoustingClass.for_level(level).order for level in levels] == [0, 0, 1, 1, 2, 2, 3, 3]


def test_generated_knights_have_their_class_and_names_of_their_own():
    classes = list(JoustingClass) * 60
    knights = generate_drafts("adnd1", classes, Random(1))
    assert [JoustingClass.for_level(knight.sheet.level) for knight in knights] == classes
    assert len({knight.name for knight in knights}) == 240
