"""Tests coats of arms: their codes, blazons and pictures, and the granting of new ones."""

import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from knights.heraldry import PLAIN, Arms, generate, shield_svg
from knights.heraldry.similarity import likeness
from knights.heraldry.terms import Charge, Division, Ordinary, Tincture

# These codes may be in somebody's database, so each must keep its meaning.
BLAZONS = {
    "argent": "Argent",
    "gules-one-lion-or": "Gules, a lion rampant Or",
    "or-one-eagle-sable": "Or, an eagle displayed sable",
    "azure-three-fleur_de_lis-or": "Azure, three fleurs-de-lis Or",
    "ermine-fess-gules": "Ermine, a fess gules",
    "azure-chevron-or-three-mullet-or": "Azure, a chevron between three mullets Or",
    "vert-fess-or-three-rose-argent": "Vert, a fess Or between three roses argent",
    "or-bend-sable-three_on-escallop-or": "Or, on a bend sable three escallops Or",
    "gules-chief-or-one-tower-argent": "Gules, a tower argent and a chief Or",
    "vert-bordure-or-one-stag-or": "Vert, a stag's head caboshed within a bordure Or",
    "barry-argent-azure": "Barry of six argent and azure",
    "chequy-or-azure-bend-gules": "Chequy Or and azure, a bend gules",
    "per_pale-or-vert-chevron-counterchanged": "Per pale Or and vert, a chevron counterchanged",
}
EVERY_FIGURE = [
    *(f"gules-one-{charge}-or" for charge in Charge),
    *(f"ermine-{ordinary}-azure" for ordinary in Ordinary),
    *(f"{division}-or-vert-one-rose-counterchanged" for division in Division),
]


def roll_of_arms(seed: int, count: int) -> list[Arms]:
    rng = random.Random(seed)
    roll: list[Arms] = []
    for _ in range(count):
        roll.append(generate(rng, roll))
    return roll


@pytest.fixture(scope="module")
def great_roll():
    return roll_of_arms(seed=1, count=1001)


@pytest.mark.parametrize(("code", "blazon"), BLAZONS.items())
def test_a_stored_code_keeps_its_blazon(code, blazon):
    arms = Arms.parse(code)
    assert (arms.code, arms.blazon, str(arms)) == (code, blazon, blazon)


@pytest.mark.parametrize(
    "code",
    [
        "",
        "Azure",
        "azure-",
        "azure\n",
        "tartan",
        "azure-or",
        "azure-chevron",
        "azure-one-lion",
        "azure-one-lion-or-or",
        "azure-one-teapot-or",
        "azure-one-lion-ermine",
        "per_pale-or",
        "per_pale-or-or",
        "azure-one_on-lion-or",
        "azure-pall-or-three-rose-or",
        "per_pale-or-vert-fess-counterchanged-three_on-rose-gules",
    ],
)
def test_a_malformed_code_is_refused(code):
    with pytest.raises(ValueError, match="is not the code of a coat of arms"):
        Arms.parse(code)


@pytest.mark.parametrize(
    "code",
    [
        "or-one-lion-argent",
        "azure-fess-gules",
        "ermine-chief-or",
        "azure-fess-or-three_on-rose-argent",
        "per_pale-or-vert-one-lion-vert",
        "per_pale-azure-gules-one-lion-counterchanged",
    ],
)
def test_the_rule_of_tincture_is_kept(code):
    with pytest.raises(ValueError, match=r"(?i)metal"):
        Arms.parse(code)


def test_the_livery_is_the_first_colour_and_the_first_metal():
    arms = Arms.parse("or-fess-gules-three-mullet-azure")
    assert (arms.colour, arms.metal) == (Tincture.GULES.paint, Tincture.OR.paint)


def test_a_plain_shield_still_has_two_liveries():
    assert (PLAIN.colour, PLAIN.metal) == (Tincture.SABLE.paint, Tincture.ARGENT.paint)


@pytest.mark.parametrize("code", [PLAIN.code, *EVERY_FIGURE])
def test_a_shield_is_a_small_document_that_needs_no_other(code):
    svg = shield_svg(Arms.parse(code))
    root = ElementTree.fromstring(svg)
    assert (root.tag, root.get("viewBox")) == ("{http://www.w3.org/2000/svg}svg", "0 0 100 120")
    ids = [element.get("id") for element in root.iter() if element.get("id")]
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href="|url\()#?([^")]+)', svg)) <= set(ids)
    assert len(svg) < 6000


def test_a_thousand_knights_all_bear_different_arms(great_roll):
    assert len({PLAIN, *great_roll}) == 1002


def test_granted_arms_come_back_from_their_codes(great_roll):
    for arms in great_roll:
        assert re.fullmatch(r"[a-z0-9_-]{1,100}", arms.code)
        assert Arms.parse(arms.code) == arms


def test_the_same_seed_grants_the_same_arms():
    assert roll_of_arms(seed=7, count=10) == roll_of_arms(seed=7, count=10)


@pytest.mark.parametrize("seed", range(5))
def test_the_first_two_dozen_differ_by_more_than_a_change_of_beast(seed):
    def distance(one: Arms, other: Arms) -> int:
        return (likeness(one) ^ likeness(other)).bit_count()

    beasts = distance(Arms.parse("gules-one-lion-or"), Arms.parse("gules-one-eagle-or"))
    nearest = min(distance(*pair) for pair in combinations(roll_of_arms(seed, 24), 2))
    assert nearest > 2 * beasts
