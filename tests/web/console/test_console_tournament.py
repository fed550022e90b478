"""Tests presets, the grid of knights, previews of corrections, and masked knights."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from knights.selectors.knights import knight_states
from lists.actions.days import close_lists
from lists.actions.judges import call_foul
from lists.selectors.rules import current_rules
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, active_rows
from tests.web.console.test_console import typed_into
from tourney.core.live import board_control
from tourney.core.log.scope import ReadScope
from tourney.core.models import Scene, Tournament
from tourney.engine.presets import PRESETS
from tourney.engine.settings import Penalty
from tourney.prizes.actions.awards import announce_prize
from tourney.prizes.selectors.ceremony import Ceremony


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_sets_the_switches_and_keeps_the_name(dm, preset):
    chosen = dm.post(reverse("new_tournament"), {"choose_preset": preset, "name": "Ashby"})
    assert not Tournament.objects.exists()
    dm.post(reverse("new_tournament"), typed_into(chosen, preset=preset))
    scope = ReadScope(Tournament.objects.get())
    assert (scope.settings_revision.name, scope.settings) == ("Ashby", PRESETS[preset].settings)
    assert current_rules(scope)[1].vanquishing == (preset == "courteous")


def test_a_new_tournament_can_carry_over_an_old_one(cast, dm):
    form = dm.get(reverse("new_tournament"))
    dm.post(reverse("new_tournament"), typed_into(form, name="Next Year", carry=cast.id))
    assert len(knight_states(ReadScope(Tournament.objects.exclude(pk=cast.id).get()))) == 4


def grid(cast, dm, **changes):
    rows = dm.get(cast.console("grid")).context["rows"]
    typed = {
        f.html_name: "" if f.value() is None else f.value() for row in rows for f in row.fields()
    }
    return dm.post(cast.console("grid"), typed | changes)


def test_the_grid_saves_many_knights_in_one_action_and_leaves_the_rest_of_them_alone(cast, dm):
    allycia = cast.knight(cast.allycia)
    grid(cast, dm, **{f"k{cast.allycia}-hp": "70", f"k{cast.odo}-quirk": "Hums"})
    assert cast.last_log_text == "The sheets of 2 knights are revised."
    assert cast.knight(cast.allycia).sheet == allycia.sheet.with_changes(hp=70)
    assert cast.knight(cast.odo).particulars.quirk == "Hums"


def test_one_wrong_box_saves_nothing_and_the_grid_keeps_what_was_typed(cast, dm):
    response = grid(cast, dm, **{f"k{cast.allycia}-hp": "70", f"k{cast.odo}-strength": "99"})
    assertContains(response, "A score runs from 3 to 25.")
    assertContains(response, 'value="70"')
    assert cast.knight(cast.allycia).sheet.hp == 61


@pytest.fixture
def crowned(cast):
    """Make Allycia champion by riding the example joust for ransom."""
    cast.change_settings(ransom=True)
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE)
    close_lists(cast.dm)
    announce_prize(cast.dm, key=Ceremony(cast.state).next.key)
    return match


def confirmation(response):
    return dict(re.findall(r'type="hidden" name="(\w+)"(?: value="([^"]*)")?', response.text))


def test_a_correction_is_previewed_and_nothing_changes_until_it_is_confirmed(cast, dm, crowned):
    address, before = cast.console("correct_result", crowned), active_rows(cast.tournament)
    response = dm.post(address, {"winner": "1"})
    changes = {(c.heading, c.subject): c.after for c in response.context["preview"].changes}
    assert active_rows(cast.tournament) == before
    assert changes["Standings", "Allycia"] == "won 0, lost 1"
    assert changes["Ransom", "Scud the Invincible from Allycia"] == "4,336 gp, the winner may claim"
    assert changes["Title", "Knight Bachelor"] == "Scud the Invincible is champion."
    assert changes["Purse", "Allycia"] == "2,400 gp"
    assert dm.post(address, confirmation(response)).status_code == 204
    assert cast.record(cast.scud) == (1, 0)


def test_a_preview_says_which_dice_will_be_asked_for(cast, dm, crowned):
    response = dm.post(cast.console("correct_die", crowned, 1, Side.RED, "save"), {"value": "2"})
    assertContains(response, "Unfinished at pass 1, awaiting Allycia (fall).")


def test_a_preview_that_has_gone_stale_is_shown_again(cast, dm):
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE)
    address = cast.console("correct_result", match)
    stale = confirmation(dm.post(address, {"winner": "1"}))
    cast.beat(cast.scud, cast.odo)
    assertContains(dm.post(address, stale), "won 2, lost 0")
    assert cast.record(cast.scud) == (1, 1)


def test_the_chronicle_leads_to_each_die_and_ruling(cast, dm, crowned):
    call_foul(cast.dm, knight=cast.odo, name="Biting", penalty=Penalty.WARNING)
    rows = dm.get(cast.console("chronicle")).context["rows"]
    assert [m["id"] for row in rows for m in row["matches"]].count(crowned) == len(ARTICLE_DICE)
    assert rows[0]["foul"] == cast.state.fouls[0].id


def test_a_masked_knights_name_and_arms_reach_no_public_page(cast):
    cast.change_settings(ransom=True)
    arms = cast.knight(cast.odo).arms.code
    cast.revise(cast.odo, {"alias": "The Black Knight"})
    phone = cast.client_of(cast.allycia)
    pages = [
        phone.post(cast.phone("touch", cast.allycia, cast.odo), {"lances": "blunt"}) for _ in "12"
    ]
    cast.beat(cast.odo, cast.allycia)
    call_foul(cast.dm, knight=cast.odo, name="Biting", penalty=Penalty.WARNING)
    close_lists(cast.dm)
    announce_prize(cast.dm, key=Ceremony(cast.state).next.key)
    pages += [phone.get(cast.phone()), phone.get(cast.phone("shield", cast.allycia, cast.odo))]
    pages.append(Client().get(cast.board + "results.json"))
    for scene in Scene:
        board_control.set_scene(cast.dm, scene=scene)
        pages.append(Client().get(cast.board))
    assert sum("The Black Knight" in page.text for page in pages) >= 8
    for page in pages[1:]:
        assertNotContains(page, "Odo", status_code=page.status_code)
        assertNotContains(page, arms, status_code=page.status_code)
