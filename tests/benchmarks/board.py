"""Measures the frames that the board drops in a pass at 1920x1080, and its memory use.

The real server rides the sample's first pass with the app's dice, and undoes it, again and again.
Frames are counted in Chromium's own trace: the horses never stand still, so every one is due.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.support.console import Console
from tests.support.server import Server

FRAME_MICROSECONDS = 1e6 / 60
DRAWN = "Display::DrawAndSwap"
STILL_MS = 3_000
LAST_BEAT_MS = 2_000
SAMPLES = 5

WATCH = """
    window.swaps = 0;
    document.addEventListener("htmx:after:swap", () => window.swaps++);
"""


class Show:
    def __init__(self, browser, server):
        self.browser = browser
        self.dm = Console(server)
        self.board = Table(browser, server).board(reduced_motion="no-preference")
        self.board.wait_for_selector(".plaque", state="attached")
        self.board.evaluate(f"() => {{ {WATCH} }}")
        self.devtools = self.board.context.new_cdp_session(self.board)
        self.devtools.send("Performance.enable")

    def post(self, address, **fields):
        """Post a command, and wait until the board has drawn the result."""
        swaps = self.board.evaluate("swaps")
        self.dm.do(address, **fields)
        self.board.wait_for_function("before => swaps > before", arg=swaps, polling=10)

    def undo(self):
        self.post(self.dm.undo_address())

    def film(self, scene):
        """Return how many frames fit at 60 Hz, and the processor time of each one drawn."""
        self.browser.start_tracing(page=self.board, categories=["viz"])
        scene()
        events = json.loads(self.browser.stop_tracing())["traceEvents"]
        drawn = sorted((e["ts"], e.get("tdur", 0)) for e in events if e["name"] == DRAWN)
        expected = round((drawn[-1][0] - drawn[0][0]) / FRAME_MICROSECONDS) + 1
        return expected, [spent / 1000 for _, spent in drawn]

    def ride(self):
        self.post("matches/1/passes/1/ride/")
        self.board.wait_for_function(
            "() => document.querySelector('.tilt').dataset.moment === 'after'", polling=250
        )
        self.board.wait_for_timeout(LAST_BEAT_MS)

    def ride_by_hand(self):
        self.post("matches/1/passes/1/ride/")
        for _ in range(int(re.search(r"(\d+) beats? to show", self.dm.page())[1])):
            self.post("board/next/")

    def memory(self):
        self.devtools.send("HeapProfiler.collectGarbage")
        metrics = {
            m["name"]: m["value"] for m in self.devtools.send("Performance.getMetrics")["metrics"]
        }
        browser = self.browser.new_browser_cdp_session()
        processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
        renderers = ",".join(str(p["id"]) for p in processes if p["type"] == "renderer")
        resident = subprocess.check_output(["ps", "-o", "rss=", "-p", renderers]).split()
        return {
            "heap_kb": round(metrics["JSHeapUsedSize"] / 1000),
            "nodes": metrics["Nodes"],
            "listeners": metrics["JSEventListeners"],
            "resident_mb": round(max(map(int, resident)) / 1000),
        }


def dropped(films):
    expected, drawn = sum(expected for expected, _ in films), sum(len(drawn) for _, drawn in films)
    return round(100 * max(0, expected - drawn) / expected, 1)


def measure(show, filmed, passes):
    show.post("matches/1/call/")
    show.board.wait_for_timeout(STILL_MS)
    still = show.film(lambda: show.board.wait_for_timeout(STILL_MS))
    films = []
    for _ in range(filmed):
        show.board.wait_for_timeout(STILL_MS)
        films.append(show.film(show.ride))
        show.undo()
    found = {
        "dropped_percent": dropped(films),
        "dropped_percent_while_they_wait": dropped([still]),
        "frames": sum(expected for expected, _ in films),
        "median_ms_a_frame": round(median(ms for _, drawn in films for ms in drawn), 1),
        "load": round(os.getloadavg()[0], 1),
        "memory": {},
    }
    show.post("board/pace/", pace="by hand")
    for number in range(1, passes + 1):
        show.ride_by_hand()
        show.undo()
        if number % max(1, passes // SAMPLES) == 0:
            found["memory"][number] = show.memory()
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--filmed", type=int, default=5, help="passes whose frames are counted")
    parser.add_argument("--passes", type=int, default=500, help="passes over which memory is read")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "--demo") as server,
        sync_playwright() as playwright,
    ):
        found = measure(Show(launch(playwright), server), options.filmed, options.passes)
    print(json.dumps(found, indent=None if options.json else 2))


if __name__ == "__main__":
    main()
