"""Tests the search for a match to correct, on the chronicle's page."""

import pytest
from pytest_django.asserts import assertContains

from lists.actions.days import Healing, end_day


@pytest.fixture
def ridden(cast):
    first_day = [cast.beat(cast.allycia, cast.odo), cast.beat(cast.scud, cast.maud)]
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    return [*first_day, cast.beat(cast.maud, cast.allycia)]


def test_matches_are_narrowed_by_knight_by_day_or_by_both(cast, dm, ridden):
    def found(**query):
        page = dm.get(cast.console("chronicle"), query)
        return [ridden.index(match.id) for match, _ in page.context["matches"]]

    assert found() == found(knight="", day="") == [2, 1, 0]
    assert found(knight=cast.allycia) == [2, 0]
    assert found(day=1) == [1, 0]
    assert found(knight=cast.allycia, day=1) == [0]
    assert found(knight="nobody", day=2) == [2]


def test_a_search_that_finds_nothing_says_so_and_keeps_what_was_chosen(cast, dm, ridden):
    page = dm.get(cast.console("chronicle"), {"knight": cast.odo, "day": 2})
    assertContains(page, "None of 3.")
    assertContains(page, f'<option value="{cast.odo}" selected>Sir Odo</option>', html=True)
