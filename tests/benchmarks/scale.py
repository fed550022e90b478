"""A non-player bout beside a single roll; and a rehearsal and a melee, usual and ten times over.

python -m tests.benchmarks.scale [--json]
"""

import json
import re
import sys
import tempfile
import time
from random import Random
from statistics import median

from tests.server import Server, Visitor
from tourney.cli.scratch import scratch_database

CONSOLE = "/console/1/"
ROUNDS = 15
SIZES = (24, 240)
SEEDS = (1, 2, 3)


def milliseconds(do, *args, **kwargs):
    started = time.perf_counter()
    do(*args, **kwargs)
    return 1000 * (time.perf_counter() - started)


def time_posts():
    """On the real server. A lone bout is the worst case: nothing shares the cost of its post."""
    with tempfile.TemporaryDirectory() as data, Server(data, "--demo") as server:
        dm = Visitor(server)

        def post(address, **fields):
            status, text = dm.post(CONSOLE + address, **fields)
            assert status == 204, text

        def undo():
            post(re.search(r"(deeds/\d+/undo/)", dm.get(CONSOLE)[1])[1])

        def repeat(address):
            times = []
            for _ in range(ROUNDS):
                times.append(milliseconds(post, address))
                undo()
            return median(times)

        dm.get(server.printed("Console"))
        post("matches/1/call/")
        roll = repeat("matches/1/passes/1/red/dice/attack/")
        post("matches/1/call-off/")
        post("matches/", red=3, blue=4, lances="blunt")
        return roll, repeat("matches/run/")


def time_rehearsal(knights):
    """Without starting Python or making the database, which would flatter the ratio."""
    from tourney.prizes.rehearsal import rehearse

    options = {"rules": "adnd1", "knights": knights, "days": 3}
    return median(milliseconds(rehearse, rng=Random(seed), **options) for seed in SEEDS)


def time_exchange(knights):
    """The second exchange, in which knights are captured, and the most queries that it made."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from knights.actions.entry import admit_everyone
    from knights.actions.roster import generate_knights
    from lists.actions.days import close_lists
    from lists.rules.adnd1.options import Options
    from melee.actions.fight import begin_melee, fight_exchange
    from melee.actions.muster import muster
    from tourney.core.actions import founding
    from tourney.core.rules.customs import Customs
    from tourney.core.undo import undo, undoable

    terms = {"name": "A Melee", "rules": "adnd1", "options": Options(), "customs": Customs()}
    with founding(rng=Random(1), **terms) as dm:
        generate_knights(dm, count=knights)
        for action in (admit_everyone, close_lists, muster, begin_melee):
            action(dm)
    fight_exchange(dm, number=1)
    times, queries = [], []
    for _ in range(ROUNDS):
        with CaptureQueriesContext(connection) as captured:
            times.append(milliseconds(fight_exchange, dm, number=2))
        queries.append(len(captured))
        undo(dm, number=undoable(dm.tournament).number)
    return median(times), max(queries)


def main():
    roll, bout = time_posts()
    found = {"roll_ms": roll, "bout_ms": bout, "bout_in_rolls": bout / roll}
    with scratch_database():
        for n in SIZES:
            found[f"rehearsal_{n}_ms"] = time_rehearsal(n)
            found[f"exchange_{n}_ms"], found[f"exchange_{n}_queries"] = time_exchange(n)
    for name in ("rehearsal", "exchange"):
        found[f"{name}_ratio"] = found[f"{name}_{SIZES[1]}_ms"] / found[f"{name}_{SIZES[0]}_ms"]
    found = {name: round(figure, 1) for name, figure in found.items()}
    lines = (f"{name:>20} {figure:>9,}" for name, figure in found.items())
    print(json.dumps(found) if "--json" in sys.argv else "\n".join(lines))


if __name__ == "__main__":
    main()
