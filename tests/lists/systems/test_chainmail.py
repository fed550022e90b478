"""Tests the Chainmail joust."""

from random import Random

import pytest

from knights.rules.blank_sheet import BlankSheet
from lists.systems.base import Outcome, Reason, Rider
from lists.systems.chainmail import npc_strategy
from lists.systems.chainmail.matrix import STANCES
from lists.systems.chainmail.script import Options
from lists.systems.chainmail.system import Chainmail
from lists.systems.combat import Combat
from lists.systems.joust_file import InvalidJoustFile, play_file
from lists.systems.sides import Side

GLANCE = "sinister fess, steady seat"


def ride(*passes, **options):
    combat = Combat(Chainmail(), Options(**options), (Rider(BlankSheet()),) * 2)
    for stances in passes:
        combat = combat.after(combat.ride(lambda p, both=stances: p.asks.check(both[p.slot])).beats)
    return combat


def positions(combat, side):
    return {option.parts[1] for option in combat.ride(lambda _: None).awaited[side].choice.options}


@pytest.mark.parametrize(
    ("red", "blue", "points"),
    [
        ("helm, steady seat", GLANCE, [3, 0]),
        ("helm, steady seat", "sinister fess, shield high", [20, 0]),
        ("base, steady seat", GLANCE, [-1, 0]),
        ("base, steady seat", "sinister fess, shield high", [19, -10]),
        ("chief pale, steady seat", "sinister fess, shield low", [20, -10]),
    ],
)
def test_the_letters_add_up(red, blue, points):
    assert [tally.score for tally in ride((red, blue)).tallies] == points


def test_a_broken_lance_or_a_lost_helm_forces_a_steady_seat_for_one_pass():
    broke, bared = ("base, steady seat", GLANCE), (GLANCE, "helm, steady seat")
    assert positions(ride(broke), Side.RED) == positions(ride(bared), Side.RED) == {"steady seat"}
    assert len(positions(ride(broke), Side.BLUE)) == 6
    assert len(positions(ride(broke, (GLANCE, GLANCE)), Side.RED)) == 6
    assert len(positions(ride(broke, forced_seat=False), Side.RED)) == 6


def test_level_scores_ride_on_and_a_lead_after_three_passes_wins():
    level = [(GLANCE, GLANCE)] * 3
    assert ride(*level).outcome is None
    assert ride(("helm, steady seat", GLANCE), level[0]).outcome is None
    assert ride(*level, ("helm, steady seat", GLANCE)).outcome == Outcome(Side.RED, Reason.POINTS)


def test_after_a_double_fall_the_points_decide_or_both_lose():
    assert ride(["helm, shield high"] * 2).outcome == Outcome(None, Reason.DOUBLE_FALL)
    assert ride(("base, shield high", "helm, shield high")).outcome == Outcome(
        Side.RED, Reason.POINTS
    )


def test_a_position_that_the_aim_forbids_is_refused():
    knights = [{"name": "Odo"}, {"name": "Maud"}]
    passes = [[{"aim": "Helm", "position": "lean-left"}, {}]]
    with pytest.raises(
        InvalidJoustFile, match=r"passes\[0\]\[0\].position: .* steady seat, shield high"
    ):
        play_file({"rules": "chainmail", "knights": knights, "passes": passes}, Random(1))


def test_no_fixed_habit_gains_a_point_a_pass_on_a_non_player_knight():
    options = npc_strategy.stances(is_forced=False, foe_is_forced=False).options
    total = sum(option.weight for option in options)
    gains = [
        sum(
            o.weight * npc_strategy.edge(habit, his)
            for o, his in zip(options, STANCES, strict=True)
        )
        for habit in STANCES
    ]
    assert max(gains) / total < 1
