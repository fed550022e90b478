"""Tests that the marshal's page, which is handed out by QR code, works on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.table import fill_in, follow, press, set_pace
from tests.support.cast import ARTICLE_DICE
from tests.support.console import Console

pytestmark = pytest.mark.slow

# This finds elements that overflow the screen, or whose text breaks or spills.
MISFITS = """() => [...document.querySelectorAll("body :is(h1, h2, h3, p, td, button, input)")]
    .filter((one) => one.checkVisibility() && !one.closest(".visually-hidden, :empty:not(input)"))
    .filter((one) => {
        const { left, right, width } = one.getBoundingClientRect();
        const isSqueezed = one.matches("h2, h3, p") && one.innerText.length > 12 && width < 90;
        const spills = !one.matches("h1, input") && one.scrollWidth > one.clientWidth + 1;
        return left < 0 || right > document.documentElement.clientWidth || isSqueezed || spills;
    })
    .map((one) => one.outerHTML.slice(0, 120))"""


def test_a_marshal_runs_a_match_from_a_phone(sample):
    console = sample.console()
    follow(console, "Settings")
    fill_in(console, {"Arenas in use at once": 2})
    press(console, "Save")
    set_pace(console, "Instant")
    follow(console, "Phones and board")
    Console(sample.server).do("matches/1/to/2/")
    marshal = sample.open("phone", console.locator("#marshal-link-2").get_attribute("href"))

    def assert_it_fits():
        assert marshal.evaluate(MISFITS) == []
        assert marshal.evaluate("document.documentElement.scrollWidth <= innerWidth")

    marshal.locator("#queue summary").first.click()
    assert_it_fits()
    press(marshal, "Call the next match")
    for number, die in enumerate(ARTICLE_DICE):
        box = marshal.locator("[data-die]").first
        asked = box.get_attribute("id")
        if number in (0, 4):
            assert_it_fits()
        box.fill(str(die))
        press(marshal, "Enter")
        expect(marshal.locator(f"#{asked}")).to_have_count(0)
    expect(marshal.locator(".result")).to_contain_text("Allycia unhorses")
    assert_it_fits()
    marshal.locator("#undo").click()
    expect(marshal.locator("#redo")).to_be_visible()
    assert_it_fits()
    assert faults(marshal) == {}
    marshal.get_by_role("button", name="Foul").first.click()
    expect(marshal.locator("dialog[open]")).to_be_visible()
    assert_it_fits()
