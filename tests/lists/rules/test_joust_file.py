"""Choices and pools in a joust file. `tests/cli/test_joust.py` has the rest, by the command."""

from random import Random

import pytest

from lists.rules.joust_file import BadFile, ride_file


def first_pass(rules, red, blue, always=None, **sheet):
    knights = [{"name": "Odo", "always": always or {}} | sheet, {"name": "Maud"} | sheet]
    return ride_file({"rules": rules, "knights": knights, "passes": [[red, blue]]}, Random(1))


def test_a_knight_chooses_for_himself_what_the_file_leaves_out():
    [ridden] = first_pass("chainmail", {"aim": "helm"}, {}, {"position": "shield low"}).passes
    picked = [pick.key for beat in ridden.beats for pick in beat.picks]
    assert (picked[0], len(picked)) == ("helm, shield low", 2)


def test_a_pool_can_be_given_as_it_would_be_typed():
    sheet = {"attack": 5, "ac": 16, "save": 5, "animal_handling": 2, "born_to_the_saddle": True}
    red, blue = {"action": "none", "attack": 20}, {"action": "none", "attack": 1, "save": "3 19"}
    [ridden] = first_pass("5e", red, blue, **sheet).passes
    assert [t.faces for beat in ridden.beats for t in beat.throws if t.faces] == [(3, 19)]


@pytest.mark.parametrize(
    ("always", "why"),
    [
        ({"dance": "jig"}, "knights[0].always.dance: The choices of chainmail are aim, position."),
        ({"aim": "knee"}, "knights[0].always.aim: 'knee' is not one of helm, dexter chief"),
    ],
)
def test_a_habit_must_be_a_choice_that_the_system_has(always, why):
    with pytest.raises(BadFile) as refusal:
        first_pass("chainmail", {}, {}, always)
    assert str(refusal.value).startswith(why)
