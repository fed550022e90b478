"""Tests that every screen returns by itself to the awaited die after a failure."""

import signal

import pytest
from playwright.sync_api import expect

from tests.browser.table import press, set_pace, type_dice

pytestmark = pytest.mark.slow


class Screens:
    """The screens of a match in which Allycia has rolled her attack and Scud's is awaited."""

    def __init__(self, sample):
        self.console, self.board = sample.console(), sample.board()
        self.phone = sample.phone("Scud")
        self.all = [self.console, self.board, self.phone]
        set_pace(self.console, "Instant")
        press(self.console, "Call the next match")
        type_dice(self.console, 12)
        self.expect_the_awaited_die()

    def expect_the_awaited_die(self):
        expect(self.console.locator(".prompt.awaited")).to_contain_text(["Attack needs 11"])
        expect(self.board.locator(".die")).to_have_text(["12", "?"])
        expect(self.phone.get_by_text("You need 11 on d20")).to_be_visible()

    def expect_offline(self, offline):
        for screen in self.all:
            expect(screen.locator("#offline")).to_be_visible(visible=offline)

    def expect_play_to_go_on(self):
        self.expect_offline(False)
        self.expect_the_awaited_die()
        self.phone.get_by_label("Your real d20").fill("16")
        press(self.phone, "Send")
        expect(self.board.locator(".herald")).to_have_text("Both lances strike home!")
        expect(self.console.locator(".prompt.awaited")).to_contain_text(["Damage", "Damage"])


def test_screens_recover_from_a_reload(sample):
    screens = Screens(sample)
    for screen in screens.all:
        screen.reload()
    screens.expect_play_to_go_on()


def test_screens_recover_from_a_server_that_is_killed_and_started_again(sample):
    screens = Screens(sample)
    sample.server.kill()
    screens.expect_offline(True)
    press(screens.phone, "Roll d20")
    expect(screens.phone.locator("#refusal")).to_contain_text("The server did not answer")
    sample.server.start()
    screens.expect_play_to_go_on()
    assert screens.board.evaluate("window.neverReloaded")


def test_screens_recover_from_a_socket_that_closes_cleanly(sample):
    screens = Screens(sample)
    for screen in screens.all:
        with screen.expect_websocket():
            owner = screen.locator("#pulse, #stage")
            owner.evaluate("owner => owner._htmx.ws.connection.socket.close(1000)")
    screens.expect_play_to_go_on()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot freeze a process.")
def test_screens_recover_from_a_server_that_falls_silent_with_its_sockets_open(sample):
    screens = Screens(sample)
    sample.server.process.send_signal(signal.SIGSTOP)
    screens.expect_offline(True)
    sample.server.process.send_signal(signal.SIGCONT)
    screens.expect_play_to_go_on()
