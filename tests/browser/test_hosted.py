"""Plays on a hosted server, behind nginx with TLS, while each part of it fails in turn."""

import re

from playwright.sync_api import expect

from tests.browser.audit import faults
from tests.browser.table import Table, fill_in, follow, press, set_pace, type_dice
from tests.hosted.cluster import PASSWORD, needs_services, run_cluster

pytestmark = needs_services

OWN_CERTIFICATE = {"ignore_https_errors": True}


def test_screens_recover_by_themselves_and_no_die_is_lost(browser, tmp_path):
    with run_cluster(tmp_path, behind_proxy=True) as cluster:
        table = Table(browser, None)
        console = table.open("console", cluster.invitation("gary"), **OWN_CERTIFICATE)
        assert faults(console) == {}
        fill_in(console, {"New password": PASSWORD, "The same again": PASSWORD})
        press(console, "Save and sign in")
        press(console, "Sign out")
        fill_in(console, {"Name": "gary", "Password": "a lance of elm"})
        assert faults(console) == {}
        press(console, "Sign in")
        expect(console.get_by_role("alert")).to_be_visible()
        assert faults(console) == {}
        fill_in(console, {"Name": "gary", "Password": PASSWORD})
        press(console, "Sign in")
        press(console, "Open the sample tournament")
        follow(console, "Phones and board")
        expect(console.get_by_text("Players scan this")).to_be_visible()
        players = re.search(r"https://[\w.:]+/join/\w+/", console.content())[0]
        board = table.board(
            cluster.origin + re.search(r"(/board/\w+/)pulse/", console.content())[1],
            **OWN_CERTIFICATE,
        )
        phone = table.phone("Scud", players, **OWN_CERTIFICATE)
        set_pace(console, "Instant")
        press(console, "Call the next match")
        expect(board.locator("#scene-match")).to_be_visible()
        first, second = cluster.servers

        first.kill()
        type_dice(console, 12)
        expect(board.locator(".die")).to_have_text(["12", "?"])

        second.kill()
        press(phone, "Roll d20")
        expect(phone.locator("#refusal")).to_contain_text("The server did not answer")

        cluster.redis.kill()
        first.start()
        for screen in (console, board, phone):
            expect(screen.locator("#offline")).to_be_hidden()
        phone.get_by_label("Your real d20").fill("16")
        press(phone, "Send")
        expect(board.locator(".die")).to_have_text(["12", "?", "16", "?"])

        cluster.redis.start()
        second.start()
        expect(console.locator(".prompt.awaited")).to_contain_text(["Damage", "Damage"])
        type_dice(console, 5)
        expect(board.locator(".die").filter(has_text=re.compile("^5$"))).to_be_visible()
        assert board.evaluate("window.neverReloaded")
        table.close()
    assert table.errors == []
