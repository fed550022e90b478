import pytest

from tourney.core.rules.names import some_of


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
    assert some_of(list(things)) == words
