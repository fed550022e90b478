"""Makes the README's pictures from the real app, riding the article's pass in the sample."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.table import Table, launch, press, set_pace, type_dice
from tests.support.server import ROOT, Server

PICTURES = ROOT / "docs" / "pictures"
FILM_SIZE = {"width": 880, "height": 495}
FRAME_MS = 70
ADVANCE = "ms => document.getAnimations().forEach((animation) => (animation.currentTime += ms))"


def photograph(page):
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(page, name):
    page.evaluate("document.fonts.ready")
    expect(page.locator("#offline")).to_be_hidden()
    photograph(page).save(PICTURES / f"{name}.webp", quality=82, method=6)


class Camera:
    """A recorder that advances the board's clock itself, so a slow machine loses no frame."""

    def __init__(self, board):
        self.board = board
        self.frames = []
        self.devtools = board.context.new_cdp_session(board)
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def film(self, beat, ms):
        expect(self.board.locator(f"[data-beat='{beat}']")).to_be_visible()
        for _ in range(ms // FRAME_MS):
            self.frames.append(photograph(self.board))
            self.board.evaluate(ADVANCE, FRAME_MS)

    def save(self, name):
        first, *rest = self.frames
        timing = [FRAME_MS] * len(rest) + [2_000]
        first.save(
            PICTURES / f"{name}.webp", save_all=True, append_images=rest, duration=timing,
            quality=45, method=5,
        )  # fmt: skip


def ride(table):
    console, phone = table.console(), table.phone("Scud")
    still = table.board(viewport={"width": 1600, "height": 900})
    set_pace(console, "By hand")
    press(console, "Call the next match")
    unnumbered = table.server.printed("Board") + "?as="
    camera = Camera(table.board(unnumbered, reduced_motion="no-preference", viewport=FILM_SIZE))
    camera.board.wait_for_load_state("networkidle")
    camera.film("1.0", 700)
    type_dice(console, 12, 16)
    camera.film("1.1", 1_300)
    press(console, "Next step")
    camera.film("1.2", 1_100)
    console.locator("[data-die]").first.focus()
    type_dice(console, 5, 8)
    camera.film("1.3", 1_300)
    expect(phone.get_by_text("You need 13")).to_be_visible()
    save(console, "console")
    save(phone, "phone")
    type_dice(console, 14, 12)
    camera.film("1.4", 1_400)
    type_dice(console, 2, 7, 18)
    camera.film("1.6", 1_300)
    save(still, "board")
    press(console, "Next step")
    camera.film("1.8", 1_000)
    camera.save("pass")


def main():
    PICTURES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "--demo") as server,
        sync_playwright() as playwright,
    ):
        ride(Table(launch(playwright), server))
    for picture in sorted(PICTURES.iterdir()):
        print(f"{picture.name}: {picture.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
