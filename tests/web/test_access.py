"""Tests access: the console is the DM's, a player acts for one knight, a spectator watches."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from lists.systems.sides import Side
from tests.support.cast import Cast
from tourney.web.console import urls as console


def filled(pattern, **ids):
    """Return the route with a plausible value for each of its parameters."""
    values = {"side": "red", "purpose": "attack", "jousting_class": "bachelor"} | ids
    return re.sub(r"<\w+:(\w+)>", lambda part: str(values.get(part[1], 1)), str(pattern.pattern))


def test_no_console_route_crashes_on_an_empty_request_or_on_ids_that_name_nothing(cast, dm):
    for ids in ({"knight": cast.scud, "match": cast.call()}, {"knight": 999, "match": 999}):
        for route in console.urlpatterns:
            address = cast.console("lists") + filled(route, **ids)
            assert dm.get(address).status_code < 500, address
            assert dm.post(address).status_code < 500, address


def test_a_wrong_key_signs_nobody_in(db):
    client = Client()
    assert client.get(reverse("sign_in", args=["0" * 32])).status_code == 403
    assert client.get("/").status_code == 403


def test_a_seat_at_one_tournament_is_nothing_at_another(cast):
    other = Cast()
    address = other.phone("die", other.call(), 1, Side.RED, "attack")
    assert cast.client_of(cast.allycia).post(address).status_code == 403


def test_the_boards_address_opens_no_phone_and_takes_no_post(cast):
    assert Client().get(reverse("phone:page", args=[cast.tournament.board_code])).status_code == 404
    assert Client().post(cast.board).status_code == 405


def test_a_post_from_another_site_is_refused(cast, dm):
    careful = Client(enforce_csrf_checks=True)
    careful.cookies = dm.cookies
    response = careful.post(cast.console("fill_card"))
    assert (response.status_code, cast.state.queue) == (403, [])


@pytest.mark.parametrize("code", ["gules-fess-azure", "nonsense"])
def test_unlawful_arms_have_no_picture(code):
    assert Client().get(reverse("shield", args=[code])).status_code == 404
