"""Tests an attack on foot: parry, block, armour, damage and fumbles."""

from itertools import product

import pytest

from lists.systems.base import Outcome, Reason
from tests.lists.systems.foot.duel import BLUE, RED, Duel

HIT, PARRY = {"attack": 4}, {"defence": 3}
STRONG = {"strength": 6}


@pytest.mark.parametrize(
    ("lead", "hits"), list(zip(range(-3, 5), [9, 10, 12, 15, 19, 22, 24, 25], strict=True))
)
def test_hits_in_36(lead, hits):
    def lands(attack, defence):
        red = {"attack": attack} | ({"fumble": 6} if attack == 1 else {})
        blue = {"defence": defence} | ({"fumble": 6} if defence == 1 else {})
        return Duel({"axe_skill": 3 + lead}, {"axe_skill": 3}).turn(red, blue).blue["health"] < 5

    assert sum(lands(*faces) for faces in product(range(1, 7), repeat=2)) == hits


@pytest.mark.parametrize(
    ("weapons", "strength", "damage"),
    [
        ("axe", 6, 1),
        ("broadsword", 7, 2),
        ("axe", 8, 2),
        ("axe", 9, 3),
        ("fine broadsword", 10, 4),
        ("flail", 6, 2),
        ("polearm", 5, 2),
    ],
)
def test_damage_is_the_weapons_and_strengths_and_a_critical_adds_none(weapons, strength, damage):
    duel = Duel({"weapons": weapons, "strength": strength}).turn({"attack": 6}, PARRY)
    assert duel.blue["health"] == 5 - damage


def test_our_own_figures_are_options():
    duel = Duel({"weapons": "flail"}, flail_strength=5, flail_damage=3).turn(HIT, PARRY)
    assert duel.blue["health"] == 2


def test_at_health_one_every_test_is_harder_and_at_none_he_collapses():
    duel = Duel(blue={"health": 1}).turn({"attack": 3}, PARRY)
    assert duel.combat.outcome == Outcome(RED, Reason.COLLAPSED)
    assert "senseless" in duel.beats[-1].looks[BLUE].props


def test_a_knight_who_collapses_rolls_for_no_fumble():
    assert Duel(blue={"health": 1}).turn(HIT, {"defence": 1}).blue["health"] == 0


@pytest.mark.parametrize(
    ("armour", "die", "health"),
    [("light", 3, 4), ("light", 4, 5), ("heavy", 2, 4), ("heavy", 3, 5)],
)
def test_armour_takes_one_off(armour, die, health):
    assert Duel(blue={"armour": armour}).turn(HIT, PARRY | {"armour": die}).blue["health"] == health


def test_a_one_damages_armour_once_and_it_then_rates_one_less():
    duel = Duel(blue={"armour": "heavy"}).turn(HIT, PARRY | {"armour": 1})
    duel.blue_does("wait").turn(HIT, PARRY | {"armour": 1})
    assert duel.target(BLUE, "armour") == 4
    assert duel.state(BLUE).changes == {"armour_damaged": 1}


@pytest.mark.parametrize(("die", "health"), [(3, 4), (4, 5)])
def test_a_block_must_beat_the_attackers_total(die, health):
    duel = Duel({"axe_skill": 1}, {"shield": True, "shield_skill": 2})
    duel.turn(HIT, PARRY | {"guard": "block", "block": die})
    assert (duel.blue["health"], duel.blue["shield"]) == (health, True)


def test_a_six_blocks_anything_and_a_failed_block_leaves_the_armour():
    duel = Duel({"axe_skill": 9}, {"shield": True, "armour": "light"})
    assert duel.turn(HIT, PARRY | {"guard": "block", "block": 6}).blue["health"] == 5
    duel.blue_does("wait").turn(HIT, PARRY | {"guard": "block", "block": 5, "armour": 4})
    assert duel.words.endswith("is too slow. The armour of Blue turns the blow.")


@pytest.mark.parametrize(("stumble", "is_down"), [(3, True), (4, False)])
def test_a_fumbled_block_breaks_the_shield_and_may_throw_him(stumble, is_down):
    duel = Duel(blue={"shield": True})
    duel.turn(HIT, PARRY | {"guard": "block", "block": 1, "stumble": stumble})
    assert (duel.blue["health"], duel.blue["shield"], duel.blue["down"]) == (4, False, is_down)


def test_against_a_critical_all_but_a_six_is_a_fumble_and_he_is_warned():
    duel = Duel(blue={"shield": True, "shield_skill": 9})
    duel.turn({"attack": 6}, PARRY | {"guard": "block", "block": 5, "stumble": 6})
    assert duel.blue["shield"] is False
    assert "anything but a 6 breaks your shield" in duel.warning(BLUE, "guard", "block")


def test_a_knight_may_spare_his_shield():
    duel = Duel(blue={"shield": True}).turn({"attack": 6}, PARRY | {"guard": "take it"})
    assert (duel.blue["health"], duel.blue["shield"]) == (4, True)


def test_one_whose_shield_breaks_on_the_ground_cannot_fall_again():
    duel = Duel({"shield": True}).red_falls()
    assert duel.turn(PARRY | {"guard": "block", "block": 1}, HIT).red["shield"] is False


def test_a_polearm_leaves_no_hand_for_a_shield_unless_the_dm_says_so():
    blue = {"weapons": "polearm", "shield": True}
    assert (BLUE, "guard") not in Duel(blue=blue).turn(HIT, PARRY).asked
    allowed = Duel(blue=blue, polearm_shield=True)
    assert allowed.turn(HIT, PARRY | {"guard": "block", "block": 6}).blue["health"] == 5


def test_a_flail_is_never_blocked_and_then_can_block_but_not_parry_or_strike():
    duel = Duel({"weapons": "flail", "shield": True} | STRONG, {"shield": True})
    assert duel.turn(HIT, PARRY).blue["health"] == 3
    assert "cannot parry" in duel.offered["attack"].hint
    assert duel.turn({"guard": "block", "block": 3}, {"attack": 2}).red["health"] == 5
    assert list(duel.offered) == ["ready", "wait", "yield"]
    assert "attack" in duel.red_does("ready").blue_does("wait").offered


@pytest.mark.parametrize(("face", "blow"), [(5, "The flail"), (6, "A perfect blow")])
def test_a_flail_wraps_round_the_shield_of_an_armoured_foe(face, blow):
    duel = Duel({"weapons": "flail"} | STRONG, {"shield": True, "armour": "heavy"})
    duel.turn({"attack": face}, PARRY | {"armour": 2})
    assert f"{blow} wraps round the shield!" in duel.words


def test_with_no_defence_only_a_fumble_misses():
    duel = Duel({"weapons": "flail"} | STRONG).turn({"attack": 2}, PARRY)
    assert duel.turn(blue={"attack": 1, "fumble": 6}).red["health"] == 5


@pytest.mark.parametrize(
    ("dice", "down", "weapon"),
    [
        ({"fumble": 3, "mishap": "fall"}, True, "axe"),
        ({"fumble": 3, "mishap": "weapon"}, False, "damaged axe"),
        ({"fumble": 4}, False, "damaged axe"),
    ],
)
def test_a_fumble_is_a_fall_or_the_weapon(dice, down, weapon):
    duel = Duel().turn({"attack": 1} | dice, PARRY)
    assert (duel.red["down"], duel.red["weapon"]) == (down, weapon)


def test_after_a_double_one_nothing_lands_and_both_fumble():
    duel = Duel().turn({"attack": 1, "fumble": 5}, {"defence": 1, "fumble": 6})
    assert [(k["health"], k["weapon"]) for k in (duel.red, duel.blue)] == [(5, "damaged axe")] * 2


def test_a_knight_who_fumbles_on_the_ground_damages_his_weapon():
    assert Duel().red_falls().turn({"defence": 1}, HIT).red["weapon"] == "damaged axe"


def test_a_weapon_damaged_twice_is_broken_and_gone():
    duel = Duel({"weapons": "damaged axe"})
    duel.turn({"attack": 1, "fumble": 1, "mishap": "weapon"}, PARRY)
    assert "will break" in duel.warning(RED, "mishap", "weapon")
    assert duel.combat.riders[RED].sheet.changed(duel.gains[RED].changes).weapons == "none"
