"""What a non-player bout costs beside a single roll, and a large rehearsal beside a usual one.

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


def time_rehearsals():
    """Without starting Python or making the database, which would flatter the ratio."""
    with scratch_database():
        from tourney.prizes.rehearsal import rehearse

        return [
            median(
                milliseconds(rehearse, rules="adnd1", knights=n, days=3, rng=Random(s))
                for s in SEEDS
            )
            for n in (24, 240)
        ]


def main():
    (roll, bout), (usual, large) = time_posts(), time_rehearsals()
    found = {
        "roll_ms": roll,
        "bout_ms": bout,
        "bout_in_rolls": bout / roll,
        "rehearsal_24_ms": usual,
        "rehearsal_240_ms": large,
        "rehearsal_ratio": large / usual,
    }
    found = {name: round(figure, 1) for name, figure in found.items()}
    lines = (f"{name:>18} {figure:>9,}" for name, figure in found.items())
    print(json.dumps(found) if "--json" in sys.argv else "\n".join(lines))


if __name__ == "__main__":
    main()
