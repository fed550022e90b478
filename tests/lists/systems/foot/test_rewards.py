"""Tests the stakes and rewards of a foot combat."""

import pytest

from knights.rules.sheet import Harm
from lists.systems.base import Outcome, Reason
from lists.systems.foot.options import Options
from tests.lists.systems.foot.duel import BLUE, FOOT, RED, Duel, knight

KING, QUEEN = ({"patron": patron, "favour": 6} for patron in ("king", "queen"))
GREAT = {"prestige": 6, "honor": 5}


def red_wins(red=None, blue=None, opening=({}, {}), **rest):
    return Duel(red, blue, opening).red_does("wait").blue_does("yield").red_does("accept", **rest)


def test_beating_a_knight_of_prestige_four_brings_ninety_gold():
    winner, loser = red_wins(blue={"prestige": 4}).gains
    assert winner.gold == {"The victor's purse": 90}
    assert winner.words == "gains 90 gp, 1 Prestige and 4 experience"
    assert (loser.gold, loser.changes) == ({}, {"experience": 1})


@pytest.mark.parametrize(
    ("below", "points"),
    [(-1, 13), (0, 13), (1, 13), (2, 13), (3, 6), (4, 6), (5, 6), (6, 4), (7, 4), (20, 4)],
)
def test_the_experience_table(below, points):
    duel = red_wins({"prestige": 13 + below}, {"prestige": 13})
    assert duel.gains[RED].changes == {"prestige": 1, "experience": points}


@pytest.mark.parametrize(("purse", "gold", "honor"), [("take", 30, 4), ("decline", 0, 5)])
def test_a_great_knight_takes_a_small_ones_purse_at_a_cost(purse, gold, honor):
    duel = red_wins(GREAT, purse=purse)
    assert duel.warning(RED, "purse", "take").startswith("Costs 1 Honor")
    assert (sum(duel.gains[RED].gold.values()), duel.red["honor"]) == (gold, honor)


@pytest.mark.parametrize("less", [{"prestige": 5}, {"honor": 4}])
def test_a_lesser_knight_is_not_asked_about_the_purse(less):
    assert red_wins(GREAT | less).gains[RED].gold == {"The victor's purse": 30}


def test_a_victory_that_the_judges_reverse_gives_back_the_honor_that_its_purse_cost():
    gains = red_wins(GREAT, purse="take").combat.gains(Outcome(BLUE, Reason.DECLARED))
    assert gains[RED].changes == {"experience": 1}


@pytest.mark.parametrize(("die", "gift"), [(3, None), (4, 30)])
def test_the_kings_favour_doubles_the_prestige_and_may_bring_gold(die, gift):
    duel = Duel({"prestige": 3, "etiquette_skill": 4}, None, (KING | {"precedence": "give"}, {}))
    gain = duel.blue_does("yield").red_does("accept", gift=die).gains[RED]
    assert (gain.changes["prestige"], gain.gold.get("The King's gift")) == (2, gift)


@pytest.mark.parametrize(
    ("suit", "prestige", "loss"),
    [(KING, 2, {"prestige": -1}), (KING, 1, {}), (QUEEN, 2, {"honor": -1})],
)
def test_a_loss_under_royal_favour_costs_but_prestige_stays_at_one(suit, prestige, loss):
    duel = red_wins(blue={"prestige": prestige}, opening=({}, suit))
    assert duel.gains[BLUE].changes == {"experience": 1} | loss


@pytest.mark.parametrize(("prestige", "changes"), [(6, {"honor": -1}), (7, {})])
def test_refusing_a_challenge_costs_honor_unless_he_is_five_above(prestige, changes):
    assert FOOT.economy.refusal(knight(prestige=prestige), knight(prestige=2)).changes == changes


@pytest.mark.parametrize(
    ("honor", "foe", "options", "most"),
    [(-3, 2, {}, 40), (-2, 2, {}, 0), (-3, 1, {}, 0), (3, 5, {"wager_honor": 3}, 40)],
)
def test_who_may_wager_and_how_much(honor, foe, options, most):
    me = knight(honor=honor, prestige=2, gambling_skill=4)
    assert FOOT.economy.max_wager(me, knight(prestige=foe), Options(**options)) == most


@pytest.mark.parametrize(("restored", "toll"), [(True, Harm()), (False, Harm(1))])
def test_health_is_restored_unless_the_dm_says_not(restored, toll):
    duel = Duel(health_restored=restored).turn({"attack": 4}, {"defence": 3})
    assert duel.combat.tolls[BLUE] == toll


def test_the_stakes_are_told_to_one_who_weighs_a_challenge():
    assert FOOT.economy.stakes(knight(squire=True, **GREAT), knight(honor=-2), Options()) == (
        "Your foe has Prestige 1 and Honor −2. It costs 15 gp to enter. "
        "A win brings 1 Prestige, 0 experience and 30 gp, which costs 1 Honor to take."
    )
