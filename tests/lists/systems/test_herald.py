"""Tests that the herald's lines are accurate, varied and repeatable."""

import pytest

from lists.systems.herald import story
from lists.systems.herald.lines import Topic
from lists.systems.herald.story import Career, PastMatch, Remark, TitleStanding

MAUD, ODO, ANOTHER = 1, 2, 3
WIN, LOSS = PastMatch(ANOTHER, won=True), PastMatch(ANOTHER, won=False, foe_won=True)


def maud(*past, level=5, **more):
    return Career(MAUD, "Maud", level, past, **more)


def odo(*past, level=5, **more):
    return Career(ODO, "Odo", level, past, **more)


def lost_to(foe, fell=False):
    return PastMatch(foe, won=False, fell=fell, foe_won=True)


@pytest.mark.parametrize(
    ("red", "blue", "line"),
    [
        (maud(), odo(), "Maud and Odo are both here for the first time."),
        (maud(WIN), odo(), "A first match for Odo"),
        (maud(WIN), odo(LOSS), "Hear ye! Maud against Odo!"),
        (maud(level=8), odo(), "the commons are all for Odo"),
        (maud(WIN, WIN, WIN), odo(LOSS, WIN, WIN, WIN, WIN), "Odo has won four in a row"),
        (maud(WIN, WIN), odo(WIN, WIN), "Neither Maud nor Odo has been beaten"),
        (maud(LOSS, LOSS, LOSS), odo(WIN), "Three defeats running, and still Maud"),
        (maud(PastMatch(ODO, won=True)), odo(lost_to(MAUD)), "Odo has a score to settle with Maud"),
        (maud(lost_to(ODO, fell=True)), odo(PastMatch(MAUD, won=True)), "Odo put Maud in the dust"),
        (maud(was_declined=True), odo(), "Odo once declined to meet Maud"),
        (maud(WIN, race=TitleStanding(0, 3)), odo(LOSS), "puts Maud alone at the head"),
        (maud(WIN), odo(LOSS, race=TitleStanding(-2, 2)), "A last chance for Odo"),
        (maud(WIN), odo(LOSS, race=TitleStanding(-2, 3)), "Hear ye!"),
        (maud(WIN), odo(LOSS, race=TitleStanding(-2, 1)), "Hear ye!"),
        (maud(WIN), odo(LOSS, race=TitleStanding(-2, None)), "Hear ye!"),
    ],
)
def test_the_herald_before_a_match(red, blue, line):
    assert line in story.before(red, blue).text(0)


@pytest.mark.parametrize(
    ("winner", "loser", "line"),
    [
        (maud(), odo(), "A first victory for Maud."),
        (maud(WIN, LOSS), odo(), "That makes two victories for Maud."),
        (maud(), odo(level=7), "An upset! Few would have named Maud."),
        (maud(WIN, WIN), odo(), "That is three in a row for Maud!"),
        (maud(), odo(WIN, WIN, WIN), "After three victories running, Odo is stopped"),
        (maud(LOSS, LOSS, LOSS), odo(), "After three defeats, a victory for Maud."),
        (maud(lost_to(ODO)), odo(), "Revenge for Maud!"),
        (maud(PastMatch(ODO, won=False)), odo(), "A first victory for Maud."),
        (maud(PastMatch(ODO, won=True)), odo(), "Once again Maud has the measure of Odo."),
        (maud(WIN, race=TitleStanding(0, 2)), odo(), "Maud now leads the division alone."),
        (maud(WIN, race=TitleStanding(-1, 2)), odo(), "Maud draws level"),
        (maud(race=TitleStanding(-1, 1)), odo(), "Maud had to win, and did."),
        (maud(), odo(race=TitleStanding(-1, 1)), "there go the hopes of Odo"),
    ],
)
def test_the_herald_after_a_match(winner, loser, line):
    assert line in story.after(winner, loser).text(0)


@pytest.mark.parametrize("angle", Topic)
def test_every_angle_has_several_lines_and_takes_them_in_turn(angle):
    lines = [Remark(angle, maud(), odo(), 12).text(turn) for turn in range(len(angle.value))]
    assert len(set(lines)) == len(lines) > 1


def test_a_name_is_never_read_as_a_template():
    braces = Career(MAUD, "{b} {0}", 5)
    assert story.after(braces, odo()).text(0) == "A first victory for {b} {0}."


def test_between_passes_the_herald_speaks_only_when_the_next_could_end_it():
    assert story.between(maud(), odo(), [False, False]) is None
    assert story.between(maud(), odo(), [False, True]).text(0) == "One more would win it for Odo."
    assert "Either could win" in story.between(maud(), odo(), [True, True]).text(0)
