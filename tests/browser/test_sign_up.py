"""Tests a newcomer from the scan to his first pass, and the search of a long list."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.table import fill_in, follow, press, set_pace
from tests.browser.taps import Taps, counted

pytestmark = pytest.mark.slow

SIGN_UP, APPROVE = "sign up with a name and arms", "approve all who signed up"


def test_a_newcomer_scans_signs_up_and_rides(sample):
    taps = Taps({SIGN_UP: 4, APPROVE: 1})
    console, board = counted(sample.console()), sample.board()
    set_pace(console, "Instant")
    follow(console, "Knights")
    search = console.locator("#roll").get_by_role("searchbox")
    search.fill("wat of")

    phones = {}
    for name in ("Wat of Tyler", "Hob"):
        phone = phones[name] = counted(sample.open("phone", sample.server.printed("Players")))
        with taps.to(phone, SIGN_UP):
            follow(phone, "Sign up to ride")
            fill_in(phone, {"Your knight's name": name})
            phone.locator("#arms input").nth(2).tap()
            press(phone, "Sign up")
            expect(phone.locator("#signed-up")).to_contain_text("Waiting for the DM")
    expect(console.locator("#sign-ups")).to_contain_text("Hob")
    assert "Wat of Tyler" not in board.content()
    assert faults(console, *phones.values()) == {}

    with taps.to(console, APPROVE):
        press(console, "Approve all 2")
    wat, hob = phones.values()
    expect(wat.get_by_role("heading", level=1)).to_have_text("Wat of Tyler")
    expect(search).to_have_value("wat of")
    expect(console.locator("#roll tbody tr:visible")).to_have_count(1)

    wat.locator("#wall").get_by_role("searchbox").fill("hob")
    expect(wat.locator(".wall li:visible")).to_have_count(1)
    wat.get_by_role("button", name="Hob").tap()
    wat.locator("dialog .gestures button").first.tap()
    press(hob, "Accept")
    expect(wat.get_by_role("heading", name="You ride")).to_be_visible()
    follow(console, "Play")
    gold = console.locator("#next-step .gold")
    while not wat.locator(".riding").get_by_text("Wat of Tyler").count():
        with console.expect_response(lambda response: response.request.method == "POST"):
            gold.click()
        console.wait_for_timeout(600)
