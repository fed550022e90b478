"""Tests the console from the melee to the giving of prizes."""

import re

import pytest
from django.utils.html import strip_tags
from pytest_django.asserts import assertContains, assertNotContains

from lists.actions.days import close_lists
from melee.actions.fight import begin_melee, call_time
from melee.actions.muster import muster
from melee.actions.rulings import grant_mercy


@pytest.fixture
def melee_cast(cast):
    cast.beat(cast.allycia, cast.scud)
    close_lists(cast.dm)
    muster(cast.dm)
    begin_melee(cast.dm)


def buttons(page):
    """Map the URL that each button requests to its label."""
    found = re.findall(r'<button[^>]* hx-\w+="(/[^"]+)"[^>]*>(.*?)</button>', page.text, re.S)
    return {address: " ".join(strip_tags(words).split()) for address, words in found}


def test_each_knight_who_can_take_an_order_is_the_button_that_gives_it(cast, dm, melee_cast):
    grant_mercy(cast.dm, knight=cast.maud)
    found = buttons(dm.get(cast.console("lists")))
    assert found[cast.console("order", 1, cast.odo)].startswith("Sir Odo 50/50")
    assert cast.console("order", 1, cast.maud) not in found


def test_the_melee_has_the_whole_width_until_it_is_over(cast, dm, melee_cast):
    assertContains(dm.get(cast.console("lists")), "open-field")
    call_time(cast.dm)
    assertNotContains(dm.get(cast.console("lists")), "open-field")


def test_the_order_of_the_ceremony_says_what_each_prize_is_before_it_is_given(cast, dm, melee_cast):
    call_time(cast.dm)
    assertContains(dm.get(cast.console("lists")), "<i>A finely wrought sword")
