"""Tests a foot combat's opening and seven actions, and the Honor that each gains or costs."""

import pytest

from lists.systems.base import Outcome, Reason
from tests.lists.systems.foot.duel import BLUE, FOOT, RED, Duel

ARMOURY = {"weapons": "axe, broadsword, polearm"}
TWO = {"weapons": "axe, broadsword"}
WITH_THE_AXE = ({"weapon": "axe"}, {})
FAVOURED = {"honor": 9}
QUEEN = {"patron": "queen", "favour": 4}


def red_is_disarmed(blue=None):
    return Duel({"weapons": "damaged axe"}, blue).red_harms_his_weapon()


def test_a_knight_brings_one_weapon_in_hand_and_one_in_reserve():
    duel = Duel(ARMOURY, opening=({"weapon": "polearm", "reserve": "axe"}, {}))
    assert duel.asked[RED, "weapon"].is_secret
    assert list(duel.offered) == ["attack", "change axe", "wait", "yield"]


def test_a_squire_brings_them_all():
    duel = Duel(ARMOURY | {"squire": True}, opening=WITH_THE_AXE)
    assert {"change broadsword", "change polearm"} < duel.offered.keys()


def test_a_weapon_that_is_too_heavy_can_only_be_carried():
    duel = Duel(
        {"weapons": "axe, flail, polearm", "strength": 4}, opening=({"reserve": "flail"}, {})
    )
    assert "Too heavy" in duel.asked[RED, "reserve"].choice["flail"].hint
    assert list(duel.offered) == ["attack", "wait", "yield"]


def test_a_knight_who_comes_with_no_weapon_can_only_yield():
    assert list(Duel({"weapons": "none"}).offered) == ["yield"]


def test_a_tie_for_the_first_action_is_rolled_again():
    duel = Duel(opening=({"first": 3}, {"first": 3})).turn({"first": 2}, {"first": 3})
    assert (duel.state(RED).acts_next, duel.state(BLUE).acts_next) == (False, True)


def test_giving_up_the_first_action_earns_honor():
    duel = Duel(opening=({"precedence": "give"}, {}))
    assert (duel.red["honor"], duel.state(BLUE).acts_next) == (1, True)


@pytest.mark.parametrize(
    ("sheet", "patron", "die", "is_granted"),
    [
        ({"prestige": 9, "etiquette_skill": 3}, "king", 3, False),
        ({"prestige": 9, "etiquette_skill": 3}, "king", 4, True),
        ({"honor": 6, "etiquette_skill": 3}, "queen", 3, False),
        ({"honor": 6, "etiquette_skill": 3}, "queen", 4, True),
        ({}, "king", 6, True),
        ({"honor": 30}, "queen", 1, False),
    ],
)
def test_royal_favour(sheet, patron, die, is_granted):
    state = Duel(sheet, opening=({"patron": patron, "favour": die}, {})).state(RED)
    assert (state.patron, state.changes) == (patron if is_granted else None, {})


def test_a_fumbled_suit_costs_prestige():
    duel = Duel({"prestige": 3}, opening=({"patron": "king", "favour": 1}, {}))
    assert FOOT.vitals(duel.combat.riders[RED]) == ["Prestige 2", "Honor 0"]


def test_the_queens_favour_adds_one_until_the_first_base_act():
    duel = Duel(blue=FAVOURED, opening=({}, QUEEN)).turn({"attack": 4}, {"defence": 3})
    assert duel.blue["health"] == 5
    duel.blue_does("wait").red_falls()
    warning = "Costs 1 Honor and the Queen's favour: striking a fallen foe."
    assert duel.offered["attack"].warning == warning
    assert duel.turn({"defence": 5}, {"attack": 2}).red["health"] == 5


def test_a_change_of_weapons_completes_as_his_next_turn_begins():
    duel = Duel(TWO, opening=WITH_THE_AXE).red_does("change broadsword").blue_does("wait")
    assert duel.red["weapon"] == "axe"
    assert "change axe" in duel.offered
    assert duel.red_does("wait").red["weapon"] == "broadsword"


@pytest.mark.parametrize(
    ("dice", "health", "weapon"),
    [({"caught": "defend", "defence": 5}, 5, "axe"), ({"caught": "carry on"}, 4, "broadsword")],
)
def test_attacking_one_who_is_changing_costs_honor_and_gives_him_a_choice(dice, health, weapon):
    duel = Duel(TWO, opening=WITH_THE_AXE).red_does("change broadsword")
    assert duel.offered["attack"].warning.startswith("Costs 1 Honor")
    duel.turn(dice, {"attack": 2}).red_does("wait")
    assert (duel.red["health"], duel.red["weapon"], duel.blue["honor"]) == (health, weapon, -1)


def test_with_a_broken_weapon_he_must_change_or_yield():
    duel = Duel({"weapons": "damaged axe, broadsword"}, opening=({"weapon": "damaged axe"}, {}))
    assert list(duel.red_harms_his_weapon().blue_does("wait").offered) == [
        "change broadsword",
        "yield",
    ]
    assert "attack" in duel.red_does("change broadsword").blue_does("wait").offered


@pytest.mark.parametrize(
    ("sheet", "needs"),
    [({"health": 3}, 3), ({"health": 3, "armour": "heavy"}, 4), ({"health": 1}, 6), ({}, 2)],
)
def test_standing_is_a_test_of_health(sheet, needs):
    duel = Duel(sheet).red_falls().blue_does("wait")
    assert list(duel.offered) == ["stand", "yield"]
    assert duel.red_does("stand", stand=needs - 1).red["down"]
    assert duel.target(RED, "stand") == needs


def test_on_eight_he_stands_and_on_nine_he_may_attack_too():
    def fallen():
        return Duel().red_falls().blue_does("wait")

    assert not fallen().red_does("stand", stand=3).red["down"]
    assert not fallen().red_does("stand", stand=4, follow="hold").red["down"]
    red = {"action": "stand", "stand": 4, "follow": "attack", "attack": 4}
    assert fallen().turn(red, {"defence": 3}).blue["health"] == 4


def test_a_fallen_foe_parries_at_three_less_and_striking_him_costs_honor_once():
    duel = Duel().red_falls().turn({"defence": 5}, {"attack": 3})
    assert (duel.red["health"], duel.blue["honor"]) == (4, -1)
    assert duel.red_does("stand", stand=1).offered["attack"].warning == ""
    assert duel.turn({"defence": 5}, {"attack": 2}).blue["honor"] == -1


def test_help_comes_after_a_failure_adds_three_and_earns_honor_once():
    duel = Duel({"health": 2, "armour": "heavy"}).red_falls()
    assert "help" not in duel.offered
    duel.blue_does("wait").red_does("stand", stand=4).blue_does("help").red_does("stand", stand=1)
    assert duel.target(RED, "stand") == 2
    assert duel.blue_does("help").blue["honor"] == 1


def test_three_failures_to_stand_force_a_yield():
    duel = Duel().red_falls()
    failures = [duel.blue_does("wait").red_does("stand", stand=1).red["yielding"] for _ in "123"]
    assert failures == [False, False, True]
    assert duel.blue_does("accept").combat.outcome == Outcome(BLUE, Reason.YIELDED)


def test_refusing_a_yield_costs_honor_each_time():
    duel = red_is_disarmed()
    assert duel.offered["attack"].warning == "Costs 1 Honor: striking a foe who must yield."
    duel.blue_does("wait").red_does("yield")
    assert list(duel.offered) == ["accept", "attack"]
    assert duel.offered["attack"].warning == "Costs 1 Honor: refusing a yield."
    for _ in "12":
        duel.blue_does("attack", attack=2).red_does("yield")
    assert (duel.red["health"], duel.blue["honor"]) == (3, -2)


def test_even_a_fumble_hits_a_knight_who_has_no_weapon_left():
    duel = red_is_disarmed().blue_does("wait").red_does("yield")
    duel.blue_does("attack", attack=1, fumble=4)
    assert (duel.red["health"], duel.blue["weapon"]) == (4, "damaged axe")


def test_any_other_action_refuses_it_too():
    duel = Duel(blue=TWO, opening=({}, {"weapon": "axe"})).red_does("yield")
    assert duel.offered["change broadsword"].warning == "Costs 1 Honor: refusing a yield."
    duel.blue_does("change broadsword")
    assert (duel.red["yielding"], duel.blue["honor"]) == (False, -1)


def test_each_weapon_lent_earns_honor_and_goes_back_as_it_is():
    duel = red_is_disarmed({"weapons": "3 axes", "squire": True}).blue_does("lend axe")
    duel.red_harms_his_weapon().blue_does("wait").red_harms_his_weapon()
    duel.blue_does("wait").red_does("yield").blue_does("lend axe").red_harms_his_weapon()
    pairs = zip(duel.combat.riders, duel.gains, strict=True)
    red, blue = (rider.sheet.changed(gain.changes) for rider, gain in pairs)
    assert (red.weapons, blue.weapons, blue.honor) == ("none", "axe, damaged axe", 2)


def test_a_knight_is_offered_no_weapon_that_he_cannot_use():
    strong = {"weapons": "axe, flail", "strength": 6}
    duel = Duel({"weapons": "damaged axe"}, strong, ({}, {"weapon": "axe"})).red_harms_his_weapon()
    assert "lend flail" not in duel.offered


def test_the_public_sees_whose_turn_it_is_and_what_each_has_at_stake():
    duel = Duel(FAVOURED, opening=(QUEEN, {})).red_harms_his_weapon()
    red, blue = duel.combat.tallies
    assert [marker.label for marker in FOOT.markers(red, blue)] == ["Queen's favour", "Damaged axe"]
    assert [marker.label for marker in FOOT.markers(blue, red)] == ["To act"]
