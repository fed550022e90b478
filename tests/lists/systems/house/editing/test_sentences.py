"""Tests that each part of a rule is read back in plain sentences."""

import pytest

from lists.systems.house.editing.phrases import MISSING, Phrases, span
from lists.systems.house.editing.sentences import read_back
from lists.systems.house.files import PRESETS
from lists.systems.house.schema import Rule, Sum
from tests.lists.systems.house.rules import attack, data, fact, part, sum_of, term


def said(rule, *path):
    found = rule = PRESETS[rule] if isinstance(rule, str) else Rule.model_validate(rule)
    for step in path:
        found = found[step] if isinstance(step, int) else getattr(found, step)
    return read_back(rule, found)


READ_BACK = {
    ("opposed",): "Two play against each other, one pass at a time. The board draws it as a joust.",
    (
        "race",
    ): "A whole field plays at once, one leg at a time. The board draws it as a horse race.",
    ("opposed", "figures", 0): "Usually 5. A generated knight gains 1 every 2 levels.",
    ("race", "figures", 0): "Usually 3. A character uses his own riding.",
    ("pendragon", "figures", 3): "Usually 6d6.",
    ("pendragon", "switches", 0): "The DM can turn this on or off, and it starts off.",
    ("archery", "legs", 1): "3 arrows at difficulty 2. Then the best 60% go on.",
    ("three-points", "choices", 0): "Each picks one of these, in secret.",
    ("called", "choices", 0): "The DM picks one of these for each.",
    ("three-points", "choices", 0, "options", 0): "No roll is changed.",
    (
        "three-points",
        "choices",
        0,
        "options",
        1,
    ): "His Attack roll has disadvantage. See Attack, below.",
    ("archery", "choices", 0, "options", 1): "See Arrow, below.",
    ("wrestling", "choices", 0, "options", 0): "His Grapple roll has +4 if the foe chose “Trip”.",
    ("opposed", "rolls", 0): (
        "Each rolls d20 + his Skill, and the total must beat the foe's Attack total."
    ),
    ("drinking", "rolls", 1): (
        "If his Bluff was not “Unseen”, he rolls d20 + his Constitution, and the total must reach "
        "1 + 2 × the number of the round. A natural 20 always succeeds."
    ),
    ("archery", "rolls", 0): "Each rolls d20 + his Archery − the difficulty.",
    ("song", "rolls", 1): "Each gets the room's vote, worth 1d4-1.",
    ("called", "rolls", 0): "Each has one of these outcomes, with no dice.",
    ("pendragon", "rolls", 1): (
        "Each counts his Lance total, with no dice, and the total must beat the foe's Lance total."
    ),
    ("pendragon", "rolls", 2): (
        "If his Clash was “Strikes”, he rolls his Horse's damage, and the total must beat "
        "2 × the foe's Size."
    ),
    ("opposed", "rolls", 0, "outcomes", 0): (
        "On a margin of 10 or more: his lance breaks and the foe falls."
    ),
    ("opposed", "rolls", 0, "outcomes", 2): "On a margin of 1 to 4: he scores 1 point.",
    ("called", "rolls", 0, "outcomes", 3): "Otherwise: nothing more happens.",
    (
        "pendragon",
        "rolls",
        1,
        "outcomes",
        0,
    ): "On a success, if Knockdown is on: nothing more happens.",
    ("pendragon", "rolls", 5, "outcomes", 0): "Always: he takes damage equal to his Fall total.",
    ("drinking", "rolls", 1, "outcomes", 2): "On a failure: he is out.",
    ("opposed", "end"): (
        "After 3 passes, the most points win. If the leaders are level, they play on. Whoever "
        "falls is out. The last one left wins. If both go out together, nobody wins."
    ),
    ("wrestling", "end"): "The first to 2 points wins. If the leaders are level, they play on.",
    ("drinking", "end"): "The last one left wins. If the last go out together, they try again.",
}


@pytest.mark.parametrize("place", READ_BACK, ids=str)
def test_a_part_of_a_preset_is_read_back(place):
    assert said(*place) == READ_BACK[place]


def test_losses_healing_and_fouls_are_read_back():
    low = part("low", on="natural", high=1, points=-2, own_damage=-3, damage=1, foul=True)
    rule = data(attack(outcomes=[low]), end={"fouls": 2})
    assert said(rule, "rolls", 0, "outcomes", 0) == (
        "On a natural roll of 1 or less: he loses 2 points, the foe takes 1 damage, "
        "he heals 3 damage and it is a foul."
    )
    assert said(rule, "end").startswith("One is out after 2 fouls. ")


def test_points_can_come_from_a_roll():
    rule = data(attack(outcomes=[part("any", foe_points=sum_of(term("margin", "attack")))]))
    assert said(rule, "rolls", 0, "outcomes", 0) == "Always: the foe scores his Attack margin."


def test_a_rule_with_no_end_says_so():
    assert said(data(end={}), "end") == "Nothing ends it yet."


def test_a_part_that_is_gone_is_named_as_such():
    rule = data(attack(plus=sum_of(term("figure", "gone")), when=[fact("gone.too")]))
    assert said(rule, "rolls", 0).count(MISSING) == 2


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        (sum_of(), "0"),
        (sum_of(term("points", whose="foe"), number=-2), "−2 + the foe's points so far"),
        (sum_of(term("damage", times=-1, per=2)), "−the damage that he has taken ÷ 2"),
    ],
)
def test_a_sum_is_written_as_arithmetic(amount, words):
    assert Phrases(PRESETS["opposed"]).sum(Sum.model_validate(amount)) == words


def test_a_range_is_named_by_its_ends():
    assert [span(None, None), span(0, 0), span(-2, -1)] == ["any size", "0", "−2 to −1"]
