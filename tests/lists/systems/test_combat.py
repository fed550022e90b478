"""Tests what all rule systems share: a match between passes, its score and its ending."""

import pytest

from knights.rules.sheet import Harm
from lists.systems.adnd1.options import Modifier
from lists.systems.base import Outcome, Reason, Rider
from lists.systems.beats import Tally, load_beats, store_beats
from lists.systems.combat import Combat, describe_outcome, summarise_match
from lists.systems.economy import Gain
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from tests.lists.systems.one_pass import ride_one
from tests.support.factories import sheet
from tourney.engine.modifiers import OpenModifier

RED, BLUE = Side
NAMES = ["Odo", "Maud"]
JOUST = SYSTEMS["adnd1"]
BOUT = Combat(JOUST, JOUST.options(), (Rider(sheet()),) * 2)


@pytest.mark.parametrize(
    ("winner", "reason", "line"),
    [
        (None, Reason.DOUBLE_FALL, "Odo and Maud fall together, and both lose."),
        (None, Reason.DECLARED, "Odo and Maud both lose."),
        (BLUE, Reason.UNHORSED, "Maud unhorses Odo and wins."),
        (BLUE, Reason.LANCES, "Maud beats Odo on shivered lances."),
        (BLUE, Reason.POINTS, "Maud beats Odo on points."),
        (BLUE, Reason.SUDDEN_DEATH, "Maud beats Odo in sudden death."),
        (RED, Reason.YIELDED, "Maud yields to Odo."),
        (RED, Reason.COLLAPSED, "Maud collapses, and Odo wins."),
        (RED, Reason.FORFEIT, "Maud forfeits the match to Odo."),
        (RED, Reason.DECLARED, "Odo has the better of Maud, and wins."),
    ],
)
def test_the_herald_announces_every_ending(winner, reason, line):
    assert describe_outcome(Outcome(winner, reason), NAMES) == line


@pytest.mark.parametrize(
    ("passes", "name", "when"),
    [(1, "pass", "At the first pass"), (3, "pass", "After 3 passes"), (9, "turn", "After 9 turns")],
)
def test_a_whole_match_is_recounted_in_a_line(passes, name, when):
    line = summarise_match(Outcome(RED, Reason.YIELDED), passes, NAMES, name)
    assert line == f"{when}, Maud yields to Odo."


def test_before_a_pass_they_wait_at_their_ends_and_the_picture_can_be_stored():
    waiting = BOUT.with_tallies([Tally(score=2), Tally(wounds=5)]).initial_beat
    assert JOUST.describe(waiting, NAMES) == "Odo and Maud take their ends of the lists."
    assert waiting.tallies == [Tally(score=2), Tally(wounds=5)]
    assert load_beats(store_beats([waiting])) == [waiting]


def test_a_favour_eases_the_roll_of_him_who_wears_it():
    favours = {RED: (OpenModifier(roll="attack", amount=2),), BLUE: ()}
    ridden = ride_one(BOUT.with_bonuses(favours.get), {"attack": 1}, {"attack": 1})
    assert [ridden.needs(side, "attack") for side in Side] == [9, 11]


def test_a_set_die_is_checked_against_what_that_rider_throws():
    throws = [str(JOUST.dice_for(roll, sheet())) for roll in ("damage", "fall", "save")]
    assert throws == ["2d4+1", "1d4", "d20"]
    fifth = SYSTEMS["5e"]
    assert str(fifth.dice_for("attack", fifth.sheet.blank())) == "d20"


def test_the_modifiers_are_named_as_the_article_names_them():
    assert (Modifier.APU.label, Modifier.HORSEMANSHIP.label) == (
        "Attacker's penalty",
        "Horsemanship",
    )


def test_level_on_three_lances_each_is_given_a_fourth():
    two, three = Tally(score=2), Tally(score=3)
    assert JOUST.markers(two, two)[0].filled == [True, True, False]
    assert JOUST.markers(three, three)[0].filled == [True, True, True, False]
    assert [JOUST.tiebreak([tally] * 2) for tally in (two, three, Tally(score=6))] == [
        "",
        "The fourth lance",
        "One lance more",
    ]


def test_a_joust_for_points_has_no_fourth_lance():
    assert SYSTEMS["chainmail"].tiebreak([Tally(score=3)] * 2) == ""


def test_a_rider_sees_what_is_left_of_his_plate():
    dented = Rider(sheet(armour="full plate"), Harm(wear=4), Tally(wear=2))
    assert (JOUST.vitals(dented), JOUST.vitals(Rider(sheet()))) == (["plate 20"], [])


def test_a_joust_costs_nothing_and_leaves_the_sheet_alone():
    knight, options, economy = sheet(), JOUST.options(), JOUST.economy
    assert economy.fee(options) == economy.upkeep(knight) == 0
    assert economy.max_wager(knight, knight, options) == 0
    assert economy.missing_requirement(knight, options) == ""
    assert economy.stakes(knight, knight, options) == ""
    assert economy.available_purchases(knight, options) == []
    assert JOUST.sheet_warnings(knight, options) == []
    assert JOUST.practice_options(options) == options
    assert not any([economy.refusal(knight, knight), *BOUT.gains(Outcome(RED, Reason.LANCES))])


def test_a_correction_applies_only_the_difference_between_two_gains():
    won = Gain({"prestige": 1, "experience": 1}, {"purse": 20})
    lost = Gain({"prestige": -1, "experience": 1})
    assert lost - won == Gain({"prestige": -2}, {"purse": -20})


def test_the_helm_is_no_foul_on_foot_or_where_a_rider_may_aim_at_it():
    assert JOUST.has_helm_foul
    assert not SYSTEMS["foot"].has_helm_foul
    assert not SYSTEMS["chainmail"].has_helm_foul
