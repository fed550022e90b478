"""Tests the designer of arms: what it offers, what it refuses, and who may use it."""

from random import Random

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from knights.actions import seats
from knights.actions.arms import set_arms
from knights.heraldry import PLAIN, Arms, generate
from knights.heraldry.designing import Layer, palettes
from tourney.core.errors import Forbidden, Refused

LION = Arms.parse("purpure-chevron-or-three-lion-or")


def offered(arms, layer):
    return {
        (palette.title, choice.label): choice.arms
        for palette in palettes(arms, layer)
        for choice in palette.choices
    }


def touch(arms, layer, title, label):
    return offered(arms, layer)[title, label]


def test_five_touches_make_a_coat_from_a_plain_shield():
    arms = touch(PLAIN, Layer.FIELD, "Tincture", "Azure")
    arms = touch(arms, Layer.ORDINARY, "Ordinary", "Fess")
    arms = touch(arms, Layer.CHARGE, "Charge", "Rose")
    assert arms.blazon == "Azure, a fess between three roses Or"
    arms = touch(arms, Layer.CHARGE, "How many", "Three on the fess")
    arms = touch(arms, Layer.CHARGE, "Tincture", "Sable")
    assert arms.blazon == "Azure, on a fess Or three roses sable"


def test_a_new_field_repaints_what_would_break_the_rule_of_tincture():
    arms = touch(LION, Layer.FIELD, "Tincture", "Argent")
    assert arms.blazon == "Argent, a chevron between three lions rampant gules"


def test_colour_on_colour_is_not_on_offer():
    paints = {k[1]: arms for k, arms in offered(LION, Layer.CHARGE).items() if k[0] == "Tincture"}
    assert [label for label, arms in paints.items() if arms] == ["Or", "Argent"]


def test_an_ordinary_with_no_room_for_a_charge_says_so():
    [palette] = palettes(touch(LION, Layer.ORDINARY, "Ordinary", "Pall"), Layer.CHARGE)
    assert "no room" in palette.title


def test_wherever_touching_leads_each_palette_marks_one_choice_as_the_present_coat():
    rng, arms = Random(1), PLAIN
    for step in range(400):
        found = palettes(arms, rng.choice(list(Layer)))
        assert all([c.arms for c in palette.choices].count(arms) == 1 for palette in found), arms
        arms = rng.choice([c.arms for c in rng.choice(found).choices if c.arms])
        arms = arms if step % 20 else generate(rng, [])


def test_a_player_takes_his_design_and_the_dm_can_undo_it(cast):
    old = cast.knight(cast.scud)
    cast.client_of(cast.scud).post(cast.phone("design", cast.scud), {"arms": LION.code})
    assert cast.public.knights[cast.scud].arms == LION
    assert cast.knight(cast.scud).sheet == old.sheet
    cast.undo()
    assert cast.knight(cast.scud).arms == old.arms


def test_arms_that_would_be_mistaken_are_refused_and_similar_ones_warned_of(cast, dm):
    set_arms(cast.dm, knight=cast.odo, arms=Arms.parse("purpure-chevron-or"))
    address = cast.console("design", cast.scud)
    assertContains(dm.get(address, {"arms": LION.code}), "could pass for the arms of Sir Odo")
    assertContains(dm.get(address, {"arms": "purpure-chevron-argent"}), "Too like the arms of Sir")
    assert dm.post(address, {"arms": "purpure-chevron-argent"}).status_code == 422
    assert dm.post(address, {"arms": LION.code}).status_code == 204


def test_the_designer_does_not_unmask_anyone(cast):
    set_arms(cast.dm, knight=cast.odo, arms=LION)
    cast.revise(cast.odo, about={"alias": "The Black Knight"})
    phone, address = cast.client_of(cast.scud), cast.phone("design", cast.scud)
    assertNotContains(phone.get(address, {"arms": LION.code}), "objection")
    assert phone.post(address, {"arms": LION.code}).text == (
        "Another knight has exactly those arms."
    )
    assert phone.get(cast.phone("design", cast.odo)).status_code == 403


@pytest.mark.parametrize("code", ["gules-fess-azure", "", "argent", "x" * 5000])
def test_unlawful_or_reserved_arms_are_refused(cast, dm, code):
    assert dm.post(cast.console("design", cast.scud), {"arms": code}).status_code == 422


def test_a_surprise_is_new_and_draws_no_objection(cast, dm):
    page = dm.get(cast.console("design", cast.scud), {"surprise": "1"})
    assert page.context["arms"] != cast.knight(cast.scud).arms
    assert page.context["objection"] is None


def test_only_his_own_player_designs_and_only_where_the_settings_allow_it(cast):
    assert Client().post(cast.phone("design", cast.scud), {"arms": LION.code}).status_code == 403
    seats.lend_knight(cast.dm, knight=cast.odo)
    with pytest.raises(Forbidden, match="lent knight"):
        set_arms(cast.player(cast.odo), knight=cast.odo, arms=LION)
    cast.change_settings(own_arms=False)
    with pytest.raises(Refused, match="cannot design arms"):
        set_arms(cast.player(cast.scud), knight=cast.scud, arms=LION)
