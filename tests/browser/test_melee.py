"""Plays a melee from the muster to its champions, with two phones and the board watching."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import fill_in, press, set_pace
from tests.browser.test_whole_tournament import play_on, take_next_step
from tests.support.console import Console

pytestmark = pytest.mark.slow


def row(console, name):
    return console.locator("#melee .fighter").filter(has=console.get_by_text(name, exact=True))


def send(console, name, side):
    if not console.locator(f"#melee .{side}").get_by_text(name, exact=True).count():
        row(console, name).get_by_role("button", name="Move").click()
        expect(console.locator(f"#melee .{side}").get_by_text(name, exact=True)).to_be_visible()


def test_a_capture_a_retreat_a_mercy_and_a_disqualification(sample):
    console, board = sample.console(), sample.board()
    allycia, scud = sample.phone("Allycia"), sample.phone("Scud")
    set_pace(console, "Instant")
    play_on(console, until="Pair everyone")
    press(console, "End the jousts")
    expect(console.get_by_role("button", name="Reopen the jousts")).to_be_visible()
    play_on(console, until="Begin the melee")

    expect(console.locator("#melee .strength")).to_have_count(2)
    send(console, "Allycia", "red")
    send(console, "Scud the Invincible", "blue")
    press(console, "Melee settings")
    fill_in(console, {"in the DM's hands": True, "Rounds in an exchange": 1})
    press(console, "Save")
    expect(console.locator("#melee")).to_contain_text("is in the DM's hands")
    expect(board.locator(".arrayed .fighter")).to_have_count(14)
    press(console, "Begin the melee")

    allycia.locator("#foes").get_by_role("button", name="Scud").tap()
    press(allycia, "Roll your own dice")
    fill_in(allycia, {"Attacks, each a d20": "20, 20", "Damage for each hit, on 1d8": "8 8"})
    press(allycia, "Use these dice")
    expect(allycia.get_by_role("button", name="Your dice are in")).to_be_visible()
    press(scud, "Retire to the refuge")
    expect(console.locator("#next-step")).to_contain_text("All is ready")
    press(console, "Fight exchange 1")
    expect(board.locator(".refuge")).to_contain_text("Scud")
    expect(board.locator(".knot.engaged").first).to_be_visible()
    expect(allycia.locator("#melee")).to_contain_text("you hit with 2 of 2 blows")

    press(console, "Fight a pair on paper")
    console.get_by_label("Red", exact=True).first.select_option(index=1)
    console.get_by_role("radio", name="Blue").check()
    press(console, "Enter it")
    expect(board.locator(".host.red .captives .fighter")).to_have_count(1)
    expect(board.locator(".herald")).to_contain_text("captures")

    press(scud, "Return to the field")
    expect(row(console, "Scud the Invincible")).to_contain_text("will return")
    press(console, "Fight exchange 2")
    row(console, "Scud the Invincible").get_by_role("button", name="Mercy").click()
    expect(board.locator(".mercy")).to_contain_text("Scud")
    expect(scud.locator("#melee")).to_contain_text("You are spared")

    allycia.get_by_text("Foes under protection").tap()
    allycia.locator("#protected").get_by_role("button", name="Scud").tap()
    expect(allycia.locator("dialog")).to_contain_text("To attack is to be disqualified at once")
    press(allycia, "Attack all the same")
    expect(board.locator(".herald")).to_contain_text("Allycia is disqualified")

    expect(console.locator("#undo")).to_contain_text("disqualified")
    while console.locator("#next-step .big").text_content().startswith(("Fight", "Call time")):
        take_next_step(console)
    expect(board.locator(".herald")).to_contain_text("melee")
    play_on(console, until="Announce the next prize")
    while "Champion of the melee" not in console.locator("#undo").inner_text():
        assert take_next_step(console) == "Announce the next prize"
    expect(board.locator(".proclaimed h2")).to_have_text("Champion of the melee")
    found = board.evaluate("fetch('results.json').then(answer => answer.json())")["melee"]
    assert found["champions"][0] in {capture["captor"] for capture in found["captures"]}
    assert board.evaluate("window.neverReloaded")


STRAYS = """() => [...document.querySelectorAll(".battle .fighter")].filter((fighter) => {
    const [own, home] = [fighter, fighter.closest(".host, .melee-field, section")]
        .map((element) => element.getBoundingClientRect());
    return own.top < home.top - 1 || own.bottom > home.bottom + 1;
}).length"""


def test_with_64_knights_every_shield_keeps_to_its_part_of_the_board(sample):
    dm = Console(sample.server)
    dm.do("board/pace/", pace="instant")
    dm.do("knights/generate/", count=50)
    dm.do("knights/admit/", gear="exempt")
    booked = re.search(r'name="confirmed" value="([^"]*)"', dm.page("lists/close/"))[1]
    dm.do("lists/close/", confirmed=booked)
    for address in ("melee/muster/", "melee/begin/"):
        dm.do(address)
    boards = [sample.board(), sample.board(viewport={"width": 1024, "height": 768})]
    for number in range(1, 5):
        dm.do(f"melee/exchanges/{number}/")
        for board in boards:
            expect(board.locator(".scene > header")).to_contain_text(f"Exchange {number}")
            assert board.evaluate(STRAYS) == 0
    assert boards[0].locator(".captives .fighter").count() > 20
