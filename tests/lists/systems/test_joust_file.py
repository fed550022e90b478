"""Tests choices and dice pools in a joust file. `tests/cli/test_joust.py` covers the rest."""

from random import Random

import pytest

from lists.systems.joust_file import MAX_BONUSES, InvalidJoustFile, play_file, read_file


def first_pass(rules, red, blue, always=None, **sheet):
    knights = [{"name": "Odo", "always": always or {}} | sheet, {"name": "Maud"} | sheet]
    return play_file({"rules": rules, "knights": knights, "passes": [[red, blue]]}, Random(1))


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
    with pytest.raises(InvalidJoustFile) as refusal:
        first_pass("chainmail", {}, {}, always)
    assert str(refusal.value).startswith(why)


LUCK = {"roll": "attack", "amount": 1}
FIFTH = {"attack": 5, "ac": 16, "save": 5, "animal_handling": 2}


@pytest.mark.parametrize(
    ("knight", "more", "why"),
    [
        ({"bonuses": [LUCK] * 15_000}, {}, "knights[0].bonuses: Give at most 50."),
        ({"bonuses": [LUCK] * 51}, {}, "knights[0].bonuses: Give at most 50."),
        ({"proficiencies": ["lance"] * 501}, {}, "knights[0].proficiencies: Give at most 500."),
        ({"overrides": dict.fromkeys(range(501))}, {}, "knights[0].overrides: Give at most 500."),
        ({}, {"options": {"modifiers": [""] * 501}}, "options.modifiers: Give at most 500."),
        ({}, {"passes": [[{}, {"save": [1] * 501}]]}, "passes[0][1].save: Give at most 500."),
        ({}, {"passes": [[{}, {}]] * 1_001}, "passes: Give at most 1,000."),
        ({}, {"passes": [[{}] * 3]}, "passes[0]: Give at most 2."),
        ({}, {"knights": [{"name": "Odo"}] * 3}, "knights: Give at most 2."),
    ],
)
def test_a_list_that_is_too_long_is_refused_before_anything_is_ridden(knight, more, why):
    knights = [{"name": "Odo"} | FIFTH | knight, {"name": "Maud"} | FIFTH]
    with pytest.raises(InvalidJoustFile) as refusal:
        read_file({"rules": "5e", "knights": knights} | more)
    assert str(refusal.value) == why


def test_every_bonus_up_to_the_limit_counts():
    def needed(count):
        dice = {"action": "none", "attack": 1}
        [ridden] = first_pass("5e", dice, dice, bonuses=bonuses[-count:], **FIFTH).passes
        return next(throw.target for beat in ridden.beats for throw in beat.throws)

    bonuses = [LUCK, LUCK | {"amount": -1}] * (MAX_BONUSES // 2)
    assert needed(MAX_BONUSES) == needed(1) - 1
