"""Tests that admitting everyone takes one dialog and one action, however many are flagged."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from knights.actions.roster import add_knights
from lists.actions.entry import admit
from tests.support.cast import active_rows
from tests.support.factories import KnightDraftFactory, sheet


@pytest.fixture
def gate(cast):
    """Add three knights: Piers with nothing amiss, and Kay and penniless Bors with magic."""
    cast.change_settings(magic_allowed=False)
    arrivals = [
        KnightDraftFactory(name="Piers"),
        KnightDraftFactory(name="Kay", sheet=sheet(lance_plus=1)),
        KnightDraftFactory(name="Bors", sheet=sheet(shield_plus=2), purse=5),
    ]
    return add_knights(cast.dm, arrivals=arrivals)


def ticked(dialog):
    return re.findall(r'name="excused" value="(\d+)" checked', dialog.text)


def test_the_gold_button_shows_who_is_held_and_why_then_admits_all_in_one_action(cast, dm, gate):
    before = active_rows(cast.tournament)
    step = dm.get(cast.console("lists")).context["step"]
    assert step.why == "3 knights wait to enter. You must rule on Kay and Bors."
    assert step.how == "dialog"
    dialog = dm.get(step.address)
    assertContains(dialog, "Magic gear (lance +1)")
    assertContains(dialog, "Magic gear (shield +2); cannot pay 500 gp, so a sponsor will")

    dm.post(step.address, {"excused": ticked(dialog), "gear": "exempt"})
    assert [cast.knight(knight).entry.gear_ruling for knight in gate] == ["", "exempt", "exempt"]
    assert [cast.knight(knight).purse for knight in gate] == [2_000, 2_000, 5]
    assert cast.last_log_text == (
        "3 knights enter and pay 1,500 gp. Sponsors pay for Bors. "
        "The gear of Kay and Bors: allow it as an exception."
    )
    cast.undo()
    assert active_rows(cast.tournament) == before


def test_a_knight_who_is_unticked_stays_for_a_ruling_of_his_own(cast, dm, gate):
    _, kay, bors = gate
    dm.post(cast.console("admit_everyone"), {"excused": [kay]})
    assert cast.knight(kay).entry.gear_ruling == "lent"
    assert dm.get(cast.console("lists")).context["step"].address == cast.console("admit", bors)


def test_a_dialog_left_open_enters_nobody_twice_and_nobody_unseen(cast, dm, gate):
    _, kay, bors = gate
    dialog = dm.get(cast.console("admit_everyone"))
    admit(cast.dm, knight=kay)
    [late] = add_knights(cast.dm, arrivals=[KnightDraftFactory(purse=0)])
    dm.post(cast.console("admit_everyone"), {"excused": ticked(dialog), "gear": "smuggled"})
    assert (cast.knight(kay).purse, cast.knight(kay).entry.gear_ruling) == (2_000, "lent")
    assert (cast.knight(bors).is_entered, cast.knight(late).is_entered) == (True, False)


def test_of_many_who_lack_only_the_fee_a_few_are_named_and_gear_is_not_asked_about(cast, dm):
    add_knights(cast.dm, arrivals=[KnightDraftFactory(name=name, purse=0) for name in "ABCDEFG"])
    assertContains(dm.get(cast.console("lists")), "rule on A, B, C, D and 3 more.")
    dialog = dm.get(cast.console("admit_everyone"))
    assert len(ticked(dialog)) == 7
    assertContains(dialog, "7 need your ruling.")
    assertNotContains(dialog, "Their gear")
