"""Tests the Hero System joust. Both riders have OCV 6, DCV 7, PD 6, armour 8, velocity 12."""

from dataclasses import replace

import pytest

from knights.rules.hero import HeroSheet
from knights.rules.sheet import Harm
from lists.systems.base import Outcome, Reason, Rider
from lists.systems.beats import Tally
from lists.systems.combat import Combat
from lists.systems.hero import npc_strategy, targets
from lists.systems.hero.options import Options
from lists.systems.hero.system import Hero
from lists.systems.hero.targets import Manoeuvre
from lists.systems.sides import Side
from tests.lists.systems.one_pass import ride_one
from tourney.engine.modifiers import OpenModifier

RED, BLUE = Side
SWIPE, CHARGE = Manoeuvre
SYSTEM = Hero()
SHEET = HeroSheet.blank()
MISS = {"manoeuvre": SWIPE, "attack": 18, "riding": 3}
# Ten damage classes, so 3d6+1 killing. Here it comes to 12 BODY, in the chest.
HIT = MISS | {"manoeuvre": CHARGE, "attack": 3, "damage": 12, "location": 10, "knockback": 12}


def rider(**fields):
    return Rider(SHEET.with_changes(**fields))


def ride(red_dice, blue_dice=MISS, red=None, blue=None, **options):
    combat = Combat(SYSTEM, Options(**options), (red or rider(), blue or rider()))
    return ride_one(combat, red_dice, blue_dice)


def lost(found, side):
    """Return the STUN and BODY that a rider lost."""
    tally = found.after.tallies[side]
    return tally.notes.get("stun", 0), tally.wounds


@pytest.mark.parametrize(
    ("mine", "fields", "theirs", "practice", "needs"),
    [
        (SWIPE, {}, SWIPE, False, 9),
        (SWIPE, {}, CHARGE, False, 10),
        (SWIPE, {}, SWIPE, True, 8),
        (CHARGE, {"speed": 15}, SWIPE, False, 8),
        (CHARGE, {"speed": 15}, SWIPE, True, 7),
        (SWIPE, {"ocv": 30}, SWIPE, False, 17),
        (CHARGE, {"ocv": 0, "speed": 60}, SWIPE, False, 3),
    ],
)
def test_to_hit(mine, fields, theirs, practice, needs):
    dice = [MISS | {"manoeuvre": manoeuvre} for manoeuvre in (mine, theirs)]
    assert ride(*dice, red=rider(**fields), practice=practice).needs(RED, "attack") == needs


def test_the_herald_announces_both_manoeuvres():
    assert ride(MISS).text.startswith("Both ride for a Side Swipe.")
    assert ride(HIT).text.startswith("Maud rides for a Side Swipe. Odo spurs to a Full Charge!")


def test_encumbrance_comes_off_dcv_and_riding():
    found = ride(HIT | {"knockback": 7}, blue=rider(encumbrance=2))
    assert (found.needs(RED, "attack"), found.needs(BLUE, "riding")) == (11, 12 - 2 - 2)


@pytest.mark.parametrize(
    ("fields", "manoeuvre", "options", "classes"),
    [
        ({}, SWIPE, {}, 5),
        ({}, CHARGE, {}, 10),
        ({"strength": 22}, CHARGE, {}, 11),
        ({"strength": 10}, CHARGE, {}, 8),
        ({"speed": 30}, CHARGE, {}, 12),
        ({"speed": 30}, CHARGE, {"killing": False}, 16),
        ({"speed": 30, "lance_head": "blunt"}, CHARGE, {}, 16),
        ({"lance": "light"}, CHARGE, {}, 8),
        ({}, CHARGE, {"heavy_dc": 7, "heavy_strength": 13}, 12),
        ({"speed": 1, "overrides": {"classes": 0}}, SWIPE, {}, 1),
    ],
)
def test_damage_classes(fields, manoeuvre, options, classes):
    assert (
        targets.damage_classes(SHEET.with_changes(**fields), manoeuvre, Options(**options))
        == classes
    )


@pytest.mark.parametrize(
    ("classes", "dice"), [(1, []), (2, ["1d3"]), (3, ["1d6"]), (4, ["1d6+1"]), (5, ["1d6", "1d3"])]
)
def test_killing_dice(classes, dice):
    red = rider(speed=1, overrides={"classes": classes})
    asked = ride(HIT | {"damage": 3, "half_die": 2}, red=red).asked
    assert [str(p.asks) for p in asked.values() if p.purpose in ("damage", "half_die")] == dice


@pytest.mark.parametrize(
    ("location", "killing", "normal"),
    [(6, (2, 2), (23, 3)), (8, (10, 2), (23, 3)), (9, (22, 4), (46, 6)), (11, (22, 4), (46, 6)),
     (12, (34, 4), (69, 6)), (13, (34, 8), (69, 12)), (14, (10, 4), (46, 6)),
     (16, (10, 2), (23, 3))],
)  # fmt: skip
def test_each_location(location, killing, normal):
    """The blow is 12 BODY killing on the sample, or 60 STUN and 20 BODY on a defence of 14."""
    assert lost(ride(HIT | {"location": location}), BLUE) == killing
    dice = HIT | {"location": location, "damage": [6] * 10, "knockback": 6}
    assert lost(ride(dice, killing=False), BLUE) == normal


@pytest.mark.parametrize(
    ("options", "dice"),
    [({}, "2d6"), ({"flying": False}, "3d6"), ({"killing": False}, "1d6"),
     ({"killing": False, "flying": False}, "2d6")],
)  # fmt: skip
def test_knockback_dice(options, dice):
    assert str(targets.knockback_dice(SHEET, Options(**options))) == dice


def test_practice_halves_body_but_neither_stun_nor_knockback():
    found = ride(
        HIT | {"damage": 19}, blue=rider(stun=99), **SYSTEM.practice_options(Options()).stored()
    )
    assert (lost(found, BLUE), found.reports[RED]["knockback"]) == ((43, 1), 7)


def test_a_full_charge_recoils_whole_unless_the_foe_falls():
    assert lost(ride(HIT), RED) == (22, 4)
    found = ride(HIT | {"knockback": 11}, MISS | {"riding": 13})
    assert (lost(found, RED), found.after.outcome) == ((4, 0), Outcome(RED, Reason.UNHORSED))
    assert (BLUE, "fall") not in found.asked


def test_a_fall_does_a_die_for_each_two_inches():
    found = ride(HIT | {"knockback": 5}, MISS | {"riding": 18, "fall": [6, 6, 6]})
    assert lost(found, BLUE) == (22 + 4, 4)


@pytest.mark.parametrize("spent", [{"stun": 22}, {"body": 4}])
def test_a_rider_with_nothing_left_falls_after_the_recoil(spent):
    found = ride(HIT, blue=rider(**spent))
    assert (lost(found, RED), found.after.outcome) == ((22, 4), Outcome(RED, Reason.UNHORSED))
    assert "Maud slides senseless" in found.text


def test_body_is_a_wound_and_stun_returns():
    after = ride(HIT).after
    assert (after.tolls[BLUE], SYSTEM.vitals(after.riders[BLUE])) == (Harm(4), ["13 of 35 STUN"])
    assert [(m.label, m.count) for m in SYSTEM.markers(*after.tallies)] == [
        ("lances shivered", 1), ("STUN lost", 22), ("BODY lost", 4),
    ]  # fmt: skip


def test_the_dms_bonuses_apply():
    bonuses = tuple(OpenModifier(roll=roll, amount=2) for roll in ("attack", "damage", "location"))
    found = ride(HIT, red=replace(rider(), bonuses=bonuses))
    assert (found.needs(RED, "attack"), found.reports[RED]["location"]) == (11, "stomach")
    assert lost(found, BLUE) == (14 * 4 - 14, 6)


def test_npc_strategy_spares_a_rider_whom_his_own_recoil_would_fell():
    def leaning(tally):
        choice = npc_strategy.manoeuvres(replace(rider(), tally=tally), rider(), Options())[0]
        return max(choice.options, key=lambda option: option.weight).key

    assert (leaning(Tally()), leaning(Tally(notes={"stun": 34}))) == (CHARGE, SWIPE)


@pytest.mark.parametrize(
    ("strength", "lance", "lost"),
    [(17, "heavy", 0), (16, "heavy", 1), (12, "heavy", 1), (11, "heavy", 2), (12, "light", 1)],
)
def test_str_under_the_minimum_costs_ocv_and_damage_classes(strength, lance, lost):
    weak = rider(strength=strength, lance=lance)
    assert ride(MISS, red=weak).needs(RED, "attack") == 9 - lost
    classes = SYSTEM.figures(weak.sheet, Options())["classes"].value
    assert classes == {"heavy": 6, "light": 4}[lance] - lost
    said = [f"takes {lost} off" in words for words in SYSTEM.sheet_warnings(weak.sheet, Options())]
    assert said == [True] * bool(lost)


def test_npc_strategy_allows_for_a_lance_that_is_too_heavy():
    def weights(knight):
        return [o.weight for o in npc_strategy.manoeuvres(knight, rider(), Options())[0].options]

    assert weights(rider(strength=7)) == weights(rider(ocv=4, overrides={"classes": 4}))


def test_a_set_die_must_be_one_that_could_be_thrown():
    dice = [SYSTEM.dice_for(purpose, SHEET) for purpose in ("attack", "location", "knockback")]
    assert [(die.low, die.high) for die in dice] == [(3, 18), (6, 16), (1, 18)]


def test_a_knights_armour_is_a_suit_that_can_be_claimed():
    assert (SHEET.kit, SHEET.goods["full plate"]) == ("full plate, heavy lance, war horse", 2000)
    assert SHEET.description == "level 5 hero"
    assert list(SHEET.with_changes(armour=0).goods) == ["war horse", "lance"]
