"""Tests the choices that a non-player knight prefers on foot."""

from collections import Counter
from random import Random

import pytest

from knights.rules.foot.sheet import FootSheet
from lists.systems.base import Rider
from lists.systems.combat import Combat
from lists.systems.foot.options import Options
from tests.lists.systems.foot.duel import BLUE, FOOT, RED, Duel


def favourite(options):
    return max(options, key=lambda option: option.weight).key


def test_a_blackguard_strikes_the_fallen_and_a_true_knight_waits():
    leanings = [favourite(Duel(blue={"honor": h}).red_falls().offered.values()) for h in (-3, 3)]
    assert leanings == ["attack", "wait"]


def test_a_knight_takes_the_weapon_that_he_is_best_with():
    duel = Duel(
        {"weapons": "axe, broadsword", "broadsword_skill": 4}, None, ({"weapon": "axe"}, {})
    )
    assert favourite(duel.asked[RED, "weapon"].choice.options) == "broadsword"


def test_a_knight_thinks_less_of_a_polearm_if_it_costs_him_his_shield():
    def weight(shield):
        duel = Duel({"weapons": "axe, polearm", "shield": shield}, None, ({"weapon": "axe"}, {}))
        return duel.asked[RED, "weapon"].choice["polearm"].weight

    assert weight(shield=True) < weight(shield=False)


def test_a_knight_risks_his_shield_on_a_critical_only_to_stay_in_the_fight():
    def leaning(health):
        duel = Duel(blue={"shield": True, "health": health})
        duel.turn({"attack": 6}, {"defence": 3, "guard": "take it"})
        return favourite(duel.asked[BLUE, "guard"].choice.options)

    assert (leaning(5), leaning(1)) == ("take it", "block")


def test_a_knight_falls_rather_than_break_his_last_weapon():
    duel = Duel({"weapons": "damaged axe"}).red_falls()
    assert favourite(duel.asked[RED, "mishap"].choice.options) == "fall"


def test_a_knight_changes_a_damaged_weapon_while_his_foe_is_down():
    duel = Duel(None, {"weapons": "axe, damaged axe", "honor": 3}, ({}, {"weapon": "damaged axe"}))
    assert favourite(duel.red_falls().offered.values()) == "change axe"


@pytest.mark.sampling
def test_npc_strategy_beats_choosing_at_random():
    rng, winners = Random(1), Counter()

    def answer(prompt):
        if prompt.choice and prompt.slot == BLUE:
            return rng.choice(
                [o.key for o in prompt.choice.options if o.key != "yield"] or ["yield"]
            )
        return prompt.asks.roll(rng)

    for _ in range(40):
        twin = Rider(FootSheet.stock(5, rng))
        *_, (_, end) = Combat(FOOT, Options(), (twin, twin)).play_to_end(lambda number: answer)
        winners[end.outcome.winner] += 1
    assert winners[RED] > 2 * winners[BLUE]
