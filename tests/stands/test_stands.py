"""Tests guests, the text that they submit, and their favours and cures."""

import pytest
from django.test import Client

from knights.actions.healing import set_condition
from lists.actions.days import Healing, end_day
from tests.stands.conftest import Guest
from tests.support.cast import ARTICLE_DICE
from tourney.core.live import board_control
from tourney.stands.actions.guests import dismiss_guest, join_the_stands
from tourney.stands.actions.submissions import approve_words, refuse_words
from tourney.stands.selectors.stands import Stands
from tourney.web.forms.stands import SWITCHES

LIGHT = "cure light wounds"


def public_pages(cast):
    """Collect every public page, in each scene that guests appear in."""
    pages = []
    for scene in ("gate", "stands", "follow"):
        board_control.set_scene(cast.dm, scene=scene)
        pages += [Client().get(cast.board + part).text for part in ("", "overlay/")]
    return "".join([*pages, Client().get(cast.phone()).text])


def waiting(cast):
    return Stands(cast.scope).waiting[-1].id


def test_no_word_reaches_the_board_or_another_phone_until_the_dm_approves_it(cast, rowena, dm):
    rude, match = Guest(cast, "Rudeness"), cast.call()
    rude.wager(match, cast.scud, 50)
    rude.post("give_favour", knight=cast.scud, token="glove")
    rude.post("introduce", knight=cast.scud, text="A <b>Rudeness</b>\r\n indeed")
    assert "Rudeness" not in public_pages(cast) + rowena.page
    assert "A guest’s glove" in public_pages(cast)
    assert "Rudeness" in dm.get(cast.console("lists")).text
    words = waiting(cast)
    approve_words(cast.dm, words=words)
    assert "A &lt;b&gt;Rudeness&lt;/b&gt; indeed" in public_pages(cast)
    dm.post(cast.console("amend", words), {"text": "A hero indeed"})
    assert "A hero indeed" in public_pages(cast)
    assert "Rudeness" not in public_pages(cast)
    refuse_words(cast.dm, words=words)
    assert "indeed" not in public_pages(cast)


def test_a_guest_whose_name_is_refused_chooses_another(cast):
    guest = Guest(cast, "Rudeness")
    refuse_words(cast.dm, words=waiting(cast))
    assert "another name" in guest.page
    assert guest.post("rename", name="Wat") == ""
    assert "Wat" in public_pages(guest.approved().cast)


def test_a_guest_who_is_removed_leaves_the_board_and_can_do_nothing(cast, rowena):
    match = cast.call()
    rowena.post("give_favour", knight=cast.scud, token="rose")
    rowena.wager(match, cast.scud, 50)
    dismiss_guest(cast.dm, guest=rowena.id)
    assert "Rowena" not in public_pages(cast)
    assert "removed from" in rowena.post("introduce", knight=cast.scud, text="Boo")


def test_a_phone_has_one_place_and_a_name_one_owner(cast, rowena):
    again = rowena.client.post(cast.phone("join_stands"), {"name": "Wat"})
    assert "already, as Rowena" in again.text
    twin = Client().post(cast.phone("join_stands"), {"name": " rowena "})
    assert "already a guest called" in twin.text


def test_a_place_passes_to_another_phone_only_once_the_dm_frees_it(cast, rowena, dm):
    other = Client()
    assert other.post(cast.phone("take_place", rowena.id)).status_code == 409
    dm.post(cast.console("free_seat", rowena.id))
    assert other.post(cast.phone("take_place", rowena.id)).status_code == 204
    assert "not your place" in rowena.post("give_favour", knight=cast.scud, token="rose")


def test_words_have_limits(cast, rowena):
    assert "room for 160" in rowena.post("introduce", knight=cast.scud, text="a" * 161)
    refusals = [rowena.post("introduce", knight=cast.scud, text=f"Hail {n}") for n in range(4)]
    assert refusals == ["", "", "", "The DM has yet to read what you sent before."]


def test_a_favour_is_worn_and_can_be_given_anew_the_next_day(cast, rowena):
    assert rowena.post("give_favour", knight=cast.scud, token="ribbon") == ""
    assert "the ribbon of Rowena" in cast.client_of(cast.scud).get(cast.phone()).text
    assert "tomorrow" in rowena.post("give_favour", knight=cast.odo, token="rose")
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    assert rowena.post("give_favour", knight=cast.odo, token="rose") == ""
    assert cast.public.crowd.favours_of(cast.scud) == []


def test_a_guest_has_so_many_cures_a_day_and_the_dm_can_grant_more(cast, rowena, dm):
    set_condition(cast.dm, knight=cast.scud, hp=20)
    assert "9" in rowena.post("heal", knight=cast.scud, spell=LIGHT, value=9)
    assert rowena.post("heal", knight=cast.scud, spell=LIGHT, value=6) == ""
    assert "again today" in rowena.post("heal", knight=cast.scud, spell=LIGHT)
    powers = {"light": 1, "serious": 0, "critical": 0, "paladin": 5}
    dm.post(cast.console("powers", rowena.id), powers)
    assert rowena.post("heal", knight=cast.scud, spell="a paladin's hands", value=40) == ""
    assert cast.knight(cast.scud).hp == 36


def test_a_cure_tells_nothing_of_a_pass_that_is_being_shown(cast, clock, rowena):
    set_condition(cast.dm, knight=cast.odo, hp=5)
    board_control.set_pace(cast.dm, pace="stately")
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    assert "Scud" not in rowena.client.get(cast.phone("heal", rowena.id)).text
    assert "is in a match" in rowena.post("heal", knight=cast.scud, spell=LIGHT)
    assert rowena.post("heal", knight=cast.odo, spell=LIGHT) == ""


@pytest.mark.parametrize("custom", SWITCHES)
def test_the_dm_can_turn_each_part_off(cast, rowena, dm, custom):
    set_condition(cast.dm, knight=cast.odo, hp=5)
    match = cast.call()
    sign, attempt = {
        "guests": ("In the stands", lambda: rowena.post("rename", name="Wat")),
        "wagers": ('class="offer"', lambda: rowena.wager(match, cast.scud, 50)),
        "favours": (
            "your favour",
            lambda: rowena.post("give_favour", knight=cast.odo, token="rose"),
        ),
        "introductions": (
            "introduction",
            lambda: rowena.post("introduce", knight=cast.odo, text="Hi"),
        ),
        "healing": ("Heal a", lambda: rowena.post("heal", knight=cast.odo, spell=LIGHT)),
        "cheers": ("data-cheer=", None),
    }[custom]
    assert sign in rowena.page
    dm.post(cast.console("crowd_custom"), {"custom": custom, "on": "false"})
    assert sign not in rowena.page
    assert not attempt or attempt()
    dm.post(cast.console("crowd_custom"), {"custom": custom, "on": "true"})
    assert not attempt or attempt() == ""


def test_the_console_does_all_that_a_guests_phone_can(cast, dm):
    guest, match = join_the_stands(cast.dm, name="Wat"), cast.book()
    set_condition(cast.dm, knight=cast.odo, hp=5)
    for route, fields in {
        "wager": {"side": f"{match} {cast.scud}", "stake": "100"},
        "give_favour": {"knight": cast.scud, "token": "ring"},
        "heal": {"knight": cast.odo, "spell": LIGHT},
        "guest_purse": {"gold": "1,200"},
    }.items():
        assert dm.get(cast.console(route, guest)).status_code == 200
        assert dm.post(cast.console(route, guest), fields).status_code == 204
    dm.post(cast.console("introduce"), {"knight": cast.scud, "text": "Tremble!"})
    page = dm.get(cast.console("stands")).text
    for words in ("1,200 gp", "100 gp on Scud", "wears the ring", "Tremble!"):
        assert words in page
