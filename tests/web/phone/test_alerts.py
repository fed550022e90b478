"""Tests that every phone page alerts its player when input is needed, and links back."""

import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from lists.actions.challenges import issue_challenge
from lists.systems.sides import Side
from melee.actions.fight import begin_melee
from tests.melee.support import draw_up
from tests.stands.conftest import Guest
from tests.support.cast import Cast
from tests.support.systems import ONE_OF_EACH
from tourney.engine.settings import LanceHead
from tourney.stands.actions.submissions import refuse_words

BAR = re.compile(r'<a class="summons" href="([^"]+)".*?<b>(.*?)</b>', re.DOTALL)


def summons(client, address):
    """Return the bar's link and heading, or None if the page has no bar."""
    found = BAR.search(client.get(address).text)
    return found and (unescape(found[1]), found[2])


def pages_in_reach(client, cast):
    """Follow every link from the phone's own page, and from the pages that those lead to."""
    pages = [cast.phone()]
    for page in pages:
        links = re.findall(r'<a [^>]*href="([^"#]+)"', client.get(page).text)
        links = [cast.phone() + link if link.startswith("?") else link for link in links]
        pages += [link for link in dict.fromkeys(links) if link not in pages]
    return pages


def card_reached(client, address):
    """Follow the bar, and return the id of the card that it leads to."""
    link, _ = summons(client, address)
    if not link.startswith("#"):
        address, (link, _) = link, summons(client, link)
    assert f'id="{link[1:]}"' in client.get(address).text
    return link[1:]


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_every_page_in_reach_leads_to_the_die_that_is_wanted(db, rules):
    cast = Cast(rules=rules)
    phone = cast.client_of(cast.allycia, cast.scud)
    Guest(cast, "Rowena", phone).approved()
    pages = pages_in_reach(phone, cast)
    assert {cast.phone("board"), cast.phone("chronicle"), cast.phone("card", cast.scud)} <= {
        page.partition("?")[0] for page in pages
    }
    assert f"{cast.phone()}?as=guest" in pages
    assert [page for page in pages if summons(phone, page)] == []
    cast.call()
    assert all(card_reached(phone, page).startswith("call-1-") for page in pages)
    cast.undo()
    assert [page for page in pages if summons(phone, page)] == []


def test_a_player_is_not_alerted_for_another_players_die(cast):
    cast.call(cast.scud, cast.odo)
    assert summons(cast.client_of(cast.allycia), cast.phone("chronicle")) is None


def test_a_phone_with_a_knight_on_each_of_two_lists_can_roll_for_both(cast):
    cast.change_settings(lists=2, npcs_roll=False)
    phone = cast.client_of(cast.allycia, cast.scud)
    first, second = cast.call(cast.allycia, cast.odo), cast.call(cast.scud, cast.maud)
    for knight, match in ((cast.allycia, first), (cast.scud, second)):
        assert (
            cast.phone("die", match, 1, Side.RED, "attack")
            in phone.get(cast.phone(), {"as": knight}).text
        )
    phone.post(cast.phone("die", first, 1, Side.RED, "attack"), {"value": "1"})
    assert summons(phone, cast.phone()) == (f"{cast.phone()}?as={cast.scud}", "Your roll")


def test_the_melee_alerts_the_knight_who_is_not_shown(cast):
    phone = cast.client_of(cast.allycia, cast.scud)
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    assert summons(phone, cast.phone()) == ("#melee", "Your order")
    phone.post(cast.phone("order", 1, cast.allycia), {"order": "retire"})
    assert summons(phone, cast.phone()) == (f"{cast.phone()}?as={cast.scud}", "Your order")


def test_a_challenge_reaches_a_player_who_is_reading(cast):
    phone = cast.client_of(cast.scud)
    issue_challenge(cast.dm, challenger=cast.odo, foe=cast.scud, lances=LanceHead.BLUNT)
    assert card_reached(phone, cast.phone("board")) == f"received-{cast.state.challenges[0].id}"


def test_a_ransom_reaches_a_player_who_is_reading(cast):
    cast.change_settings(ransom=True)
    cast.beat(cast.scud, cast.odo)
    assert card_reached(cast.client_of(cast.scud), cast.phone("board")).startswith("claim-")


def test_a_refused_name_reaches_a_guest_who_is_reading(cast):
    guest = Guest(cast, "Rude")
    refuse_words(cast.dm, words=guest.state.name_request.id)
    assert card_reached(guest.client, cast.phone("chronicle")) == "nameless"


def test_the_frame_holds_the_page_that_spectators_get_and_leads_back_to_the_same_knight(cast):
    phone, code = cast.client_of(cast.allycia, cast.scud), cast.tournament.watch_code
    chronicle = reverse("keepsakes:chronicle", args=[code])
    page = phone.get(cast.phone("chronicle"), {"as": cast.scud}).text
    assert f'src="{chronicle}"' in page
    assert f'id="back" href="{cast.phone()}?as={cast.scud}"' in page
    cast.call()
    assert phone.get(chronicle).content == Client().get(chronicle).content
