"""Tests which passes the illustrated chronicle retells, and in what words."""

from lists.systems.beats import Beat, Look, Moment, Tally, say
from lists.systems.recap import recap_match
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side


def pass_ending_at(wounds):
    looks = (Look(), Look(Tally(wounds)))
    messages = say("joust.hit", Side.RED), say("joust.seated", Side.BLUE)
    return [Beat(Moment.CLASH, (message,), looks) for message in messages]


PASSES = [pass_ending_at(wounds) for wounds in (0, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3)]


def test_a_joust_is_the_summing_up_of_its_last_six_passes():
    retold = recap_match(SYSTEMS["adnd1"], PASSES, ["Odo", "Maud"])
    assert retold == [(number, "Maud keeps the saddle.") for number in range(6, 12)]


def test_a_foot_combat_is_its_last_six_turns_and_each_that_wounded_all_in_full():
    retold = recap_match(SYSTEMS["foot"], PASSES, ["Odo", "Maud"])
    both = "Odo strikes home! Maud keeps the saddle."
    assert retold == [(number, both) for number in (2, 4, *range(6, 12))]
