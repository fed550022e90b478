"""Tests how names are listed and compared."""

import pytest

from tourney.engine.names import listed_briefly, name_key


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ("", ""),
        ("AB", "A and B"),
        ("ABCDE", "A, B, C, D and E"),
        ("ABCDEF", "A, B, C, D and 2 more"),
    ],
)
def test_only_the_first_few_of_many_are_named(things, words):
    assert listed_briefly(list(things)) == words


@pytest.mark.parametrize(
    "lookalike",
    [
        "SIR  ÉD O'NEIL",
        "Sir E\u0301d O’Neil",
        "Sir\u00a0Éd O'Neil\u3164",
        "Sir É\u200dd O'Neil",
        "Sir \u2063 Éd\ufe0f O'Neil",
        "Sir Éd\u034f \u2066O'Neil\U000e0041",
        "\U0001d412ir Éd \uff2f'Neil",
    ],
)
def test_names_that_only_look_different_have_one_key(lookalike):
    assert name_key(lookalike) == name_key("Sir Éd O'Neil")


def test_names_that_a_reader_can_tell_apart_have_different_keys():
    names = ["Odo", "Ödo", "O do", "Odo ⚔\ufe0f", "Odo \ue000", "騎士"]
    assert len(set(map(name_key, names))) == len(names)
