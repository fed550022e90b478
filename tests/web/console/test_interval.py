"""Tests what the console shows between matches."""

from pytest_django.asserts import assertContains, assertNotContains


def test_the_preparations_are_shown_until_a_match_is_ridden(cast, dm):
    cast.player(cast.allycia)
    assertContains(dm.get(cast.console("lists")), "1 of 2 knights taken.")
    cast.beat(cast.allycia, cast.scud)
    assertNotContains(dm.get(cast.console("lists")), "Before the first lance")


def test_a_morning_shows_the_leaders_and_not_yesterdays_match(cast, dm):
    cast.beat(cast.allycia, cast.scud)
    assert dm.get(cast.console("lists")).context["match"]
    night = dm.get(cast.console("end_day", 1)).context["form"]
    dm.post(cast.console("end_day", 1), {field.name: field.value() for field in night})
    morning = dm.get(cast.console("lists")).context
    assert morning["match"] is None
    assert [row.knight.id for row in morning["leaders"]["Knight Bachelor"]] == [cast.allycia]
