"""Tests that a match reopened by a correction is labelled as an old one."""

from django.test import Client

from lists.actions.days import Healing, end_day
from lists.actions.match.corrections import correct_die
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE


def test_every_screen_says_which_day_it_is_from(cast, dm):
    match = cast.call()
    pages = [
        (dm, cast.console("lists")),
        (dm, cast.console("match", match)),
        (Client(), cast.board),
        (cast.client_of(cast.allycia), cast.phone()),
    ]
    assert not any("old match" in client.get(page).text for client, page in pages)
    cast.type_dice(match, *ARTICLE_DICE)
    end_day(cast.dm, day=1, healing=Healing.CLERICS)
    correct_die(cast.dm, match=match, number=1, side=Side.RED, purpose="attack", value=1)
    for client, page in pages:
        text = client.get(page).text.lower()
        assert "old match" in text
        assert "from day 1" in text
