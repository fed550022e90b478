"""Two lists at once: the DM runs one and a marshal the other, each with a board of its own."""

from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.table import fill_in, follow, press, set_pace
from tests.browser.test_whole_tournament import do_what_now, play_on


def test_two_lists_are_ridden_at_once_and_undone_apart(sample):
    console = sample.console()
    follow(console, "Customs")
    fill_in(console, {"Lists ridden at once": 2})
    press(console, "Save")
    set_pace(console, "Instant")
    play_on(console, until="Fill the card")
    do_what_now(console)

    follow(console, "Phones and board")
    marshal = sample.open("console", console.locator("#marshal-link-2").get_attribute("href"))
    follow(console, "Lists")
    address = sample.server.printed("Board")
    hall, second = sample.board(), sample.board(f"{address}?list=2")
    expect(marshal.get_by_role("banner")).to_contain_text("Marshal of list 2")
    expect(marshal.get_by_role("link", name="Chronicle")).to_have_count(0)

    for judge in (console, marshal):
        judge.locator("#queue summary").first.click()
        press(judge, "Call now")
        expect(judge.locator("#what-now .big")).to_have_text("Ride pass 1")
    expect(hall.locator(".all-lists .plate")).to_have_count(4)
    expect(second.locator(".plate h2")).to_have_text(
        hall.locator("#list-2 .plate h2").all_text_contents()
    )

    for judge in (marshal, console):
        do_what_now(judge)
    for number in (1, 2):
        expect(hall.locator(f"#list-{number} .dice li").first).to_be_visible()
    assert faults(hall, marshal) == {}
    marshal.locator("#undo").click()
    expect(hall.locator("#list-2 .dice li")).to_have_count(0)
    expect(second.locator(".dice li")).to_have_count(0)
    expect(hall.locator("#list-1 .dice li").first).to_be_visible()
    assert hall.evaluate("window.neverReloaded")
