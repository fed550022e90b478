"""Tests that a phone's button posts the price that it shows, and no other is charged."""

import re

import pytest

from tests.web.access import scenes

PRICED = {
    "repair": (scenes.dented, "knight"),
    "buy": (scenes.goods_lost, "knight"),
    "redeem": (scenes.goods_lost, "claim"),
    "answer": (scenes.claim_pressed, "claim"),
    "repay": (scenes.in_debt, "knight"),
}


def price_posted(page, address):
    """Return the price in the button or form that posts to this address."""
    elements = re.findall(r"<form .*?</form>|<button .*?</button>", page, re.DOTALL)
    [element] = (one for one in elements if f'hx-post="{address}"' in one)
    return int(re.search(r'name="price" value="(\d+)"', element)[1])


@pytest.mark.parametrize("route", PRICED)
def test_the_price_on_the_page_is_posted_and_no_other_is_accepted(cast, route):
    scene, subject = PRICED[route]
    phone = cast.client_of(cast.allycia)
    ids = {"knight": cast.allycia} | scene(cast)
    page, address = phone.get(cast.phone()).text, cast.phone(route, ids[subject])
    price = price_posted(page, address)
    assert f"{price:,} gp" in page

    fields = {"answer": "owe it all"}
    stale = phone.post(address, fields | {"price": price - 1})
    assert (stale.status_code, f"{price:,} gp" in stale.text) == (409, True)
    assert phone.post(address, fields | {"price": price}).status_code == 204
