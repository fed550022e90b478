"""Tests what each rule system's sheet reports about a knight's gear and wounds."""

import pytest

from knights.rules.blank_sheet import BlankSheet
from knights.rules.fifth_edition import FifthEditionSheet
from knights.rules.hero import HeroSheet
from knights.rules.sheet import Harm
from tests.support.factories import sheet
from tourney.engine.settings import LanceHead


@pytest.mark.parametrize(
    ("knight", "calling", "kit", "worth"),
    [
        (BlankSheet.blank(), "level 5 knight", "plate mail, shield, lance and war horse", 274),
        (FifthEditionSheet.blank(), "level 5 knight", "AC 16, lance and warhorse", 495),
        (
            FifthEditionSheet.blank().with_changes(ac=18, born_to_the_saddle=True),
            "level 5 cavalier",
            "AC 18, lance and warhorse",
            1_920,
        ),
    ],
)
def test_a_sheet_that_lists_no_gear_still_has_some_to_ransom(knight, calling, kit, worth):
    assert (knight.description, knight.kit, sum(knight.goods.values())) == (calling, kit, worth)


def test_default_gear_has_no_magic_never_wears_and_is_the_same_with_any_lance():
    knight = BlankSheet.blank()
    assert (knight.magic, knight.armour_points, knight.repair_price) == ([], 0, 0)
    assert (
        knight.without_magic() == knight.armed_with(LanceHead.BLUNT) == knight.changed({}) == knight
    )
    assert knight.hit_points == 1


def test_a_first_edition_knight_is_called_by_his_class():
    assert (sheet().description, sheet().hit_points) == ("level 5 fighter", 50)


def test_lent_gear_is_the_same_without_its_plusses():
    magic = sheet(armour="full plate", armour_plus=2, shield_plus=1, lance_plus=1)
    assert magic.without_magic() == sheet(armour="full plate")
    assert magic.repair_price == 200


@pytest.mark.parametrize("knight", [sheet(), HeroSheet.blank()])
def test_the_challenge_decides_the_head_of_his_lance(knight):
    assert knight.armed_with(LanceHead.BLUNT) == knight.with_changes(lance_head="blunt") != knight


def test_healing_is_negative_harm():
    assert Harm(7, 2) + Harm(-7) == Harm(wear=2)
