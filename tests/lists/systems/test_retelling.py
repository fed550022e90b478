"""Tests which passes the illustrated chronicle retells, and in what words."""

from lists.systems.beats import Beat, Look, Moment, Tally
from lists.systems.recap import recap_match
from lists.systems.registry import SYSTEMS


def pass_ending_at(wounds):
    looks = (Look(), Look(Tally(wounds)))
    return [Beat(Moment.CLASH, words, looks) for words in ("{red} strikes.", "{blue} reels.")]


PASSES = [pass_ending_at(wounds) for wounds in (0, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3)]


def test_a_joust_is_the_summing_up_of_its_last_six_passes():
    retold = recap_match(SYSTEMS["adnd1"], PASSES, ["Odo", "Maud"])
    assert retold == [(number, "Maud reels.") for number in range(6, 12)]


def test_a_foot_combat_is_its_last_six_turns_and_each_that_wounded_all_in_full():
    retold = recap_match(SYSTEMS["foot"], PASSES, ["Odo", "Maud"])
    assert retold == [(number, "Odo strikes. Maud reels.") for number in (2, 4, *range(6, 12))]
