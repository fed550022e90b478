"""Tests what open screens do when the DM renews a code."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import follow, press

pytestmark = pytest.mark.slow


def renew(console, button, confirmation):
    press(console, button)
    console.get_by_role("dialog").get_by_role("button", name=confirmation).click()


def test_those_with_a_seat_carry_on_and_the_others_are_told(sample):
    console, phone = sample.console(), sample.phone("Scud")
    stranger = sample.open("phone", sample.server.printed("Players"))
    follow(console, "Phones and board")
    spectator = sample.open("phone", console.locator("#spectators-link").inner_text())

    old = phone.url
    renew(console, "Renew the players' code", "Renew the code")
    expect(stranger.get_by_text("That code opens no tournament")).to_be_visible()
    expect(phone).not_to_have_url(old)

    pulse = phone.locator("#pulse")
    old = pulse.get_attribute("hx-ws:connect")
    renew(console, "Renew the spectators' address", "Renew the address")
    expect(spectator.get_by_text("ask the DM, who may have renewed it")).to_be_visible()
    expect(pulse).not_to_have_attribute("hx-ws:connect", old)
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Scud")

    other = sample.console()
    follow(other, "Phones and board")
    renew(console, "Renew my console link", "Renew my link")
    expect(other.get_by_text("This page is for the DM")).to_be_visible()
    press(console, "Free the seat")
    expect(phone.get_by_text("Which knight is yours?")).to_be_visible()
