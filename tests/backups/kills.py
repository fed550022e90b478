"""Kills a real server at random moments, and compares its database with an uninterrupted game.

A first server plays by the gold button, and its database is noted after every tap. A second gets
the same taps and the same dice. After each kill its database must be, row for row, as it was after
the last tap that it answered, or after the one that it was still working on.
"""

import re
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing
from hashlib import sha256
from http.client import HTTPException
from shutil import rmtree

from tests.backups.databases import query, upgraded_release
from tests.support import seeded
from tests.support.console import Console
from tests.support.server import Server

GOLD_BUTTON = re.compile(r'id="step:([^"]+)"[^>]*hx-(post|get)=')
UNDO = re.compile(r"/console/\d+/deeds/\d+/undo/")
DIALOGS = {
    r"/days/\d+/end/": {
        "healing": "the host's clerics heal all",
        "mending": "each pays his armourer",
    },
    r"/knights/\d+/admit/": {"terms": "sponsored", "gear": "exempt"},
    r"/crowns/\d+/": {"name": "Wat", "style": "king"},
}
CHANCE = ("cues", "marks")
"""Columns that hold the time of day, or random stamps."""
UNDO_EVERY = 7
TAPS_BETWEEN_KILLS = 4


def fingerprint(folder):
    """Return a fingerprint of each table, ignoring timestamps."""
    found = {}
    with closing(sqlite3.connect(folder / "tourney.sqlite3")) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for [table] in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            columns = file.execute("SELECT name, type FROM pragma_table_info(?)", [table])
            kept = [f'"{n}"' for n, kind in columns if kind != "datetime" and n not in CHANCE]
            rows = file.execute(f"SELECT {', '.join(kept)} FROM {table}").fetchall()
            found[table] = sha256(repr(sorted(map(repr, rows))).encode()).hexdigest()
    return found


def new_server(folder):
    rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "tourney.sqlite3").write_bytes(upgraded_release())
    return Server(folder, command=seeded.COMMAND)


def next_tap(dm, number):
    page = dm.page()
    if number % UNDO_EVERY == UNDO_EVERY - 1:
        return UNDO.search(page)[0], {}
    if not (button := GOLD_BUTTON.search(page)):
        return None
    if button[2] == "post":
        return button[1], {}
    return next(((button[1], v) for at, v in DIALOGS.items() if re.search(at, button[1])), None)


def tap(dm, taps, number):
    address, fields = taps[number]
    status, text = dm.post(address, once=str(number), **fields)
    assert status == 204, f"{address}: {text}"


def play_uninterrupted(folder, most):
    """Play uninterrupted. Return the taps, and the database before the first and after each."""
    with new_server(folder) as server:
        dm, taps, states = Console(server), [], [fingerprint(folder)]
        while len(taps) < most and (found := next_tap(dm, len(taps))):
            taps.append(found)
            tap(dm, taps, len(taps) - 1)
            states.append(fingerprint(folder))
            assert states[-1] != states[-2]
    return taps, states


def play_until_killed(server, taps, done, rng):
    """Tap until the server is killed, and return how many taps it has answered."""
    dm, timer = Console(server), None
    try:
        for number in range(done, len(taps)):
            began = time.monotonic()
            tap(dm, taps, number)
            done += 1
            if not timer:
                # Timed by this machine's own pace, so that the kill falls among the next few taps.
                wait = rng.uniform(0, TAPS_BETWEEN_KILLS) * (time.monotonic() - began)
                (timer := threading.Timer(wait, server.process.kill)).start()
    except (OSError, HTTPException):
        assert timer, "It died before it was killed."
    timer.join()
    server.kill()
    assert "Traceback" not in server.output, server.output
    return done


def kill_at_random(folder, kills, rng, most_taps):
    """Count the outcomes of the tap in flight. Anything lost or half applied is an error."""
    taps, states = play_uninterrupted(folder / "calm", most_taps)
    fates, folder = Counter(), folder / "killed"
    while fates["kills"] < kills:
        done = 0
        with new_server(folder) as server:
            while done < len(taps) and fates["kills"] < kills:
                before, done = done, play_until_killed(server, taps, done, rng)
                server.start()
                found = fingerprint(folder)
                differing = [table for table in found if found[table] != states[done][table]]
                assert found in states[done : done + 2], f"After {taps[done - 1]}: {differing}"
                fate = "idle" if done == len(taps) else "applied" if differing else "dropped"
                fates.update({"kills": 1, "acknowledged": done - before, fate: 1})
            # The DM repeats the tap whatever its outcome was, and it must apply exactly once.
            if done < len(taps):
                tap(Console(server), taps, done)
                assert fingerprint(folder) == states[done + 1]
        for backup in folder.glob("backups/*.sqlite3"):
            assert query(backup, "PRAGMA integrity_check") == [("ok",)]
    return dict(fates) | {"taps_a_game": len(taps)}
