"""Kills a real server with SIGKILL at random moments of whole tournaments.

python -m tests.benchmarks.kills [--kills N] [--seed S] [--json]
"""

import argparse
import json
import tempfile
from pathlib import Path
from random import Random

from tests.backups.kills import kill_at_random

MOST_TAPS = 400
REPORT = """{kills} kills in {acknowledged} acknowledged taps: none lost, and none half applied.
The tap in flight was dropped whole {dropped} times, and applied whole {applied} times."""


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        fates = kill_at_random(Path(scratch), options.kills, Random(options.seed), MOST_TAPS)
    found = {"dropped": 0, "applied": 0} | fates
    print(json.dumps(found) if options.json else REPORT.format(**found))


if __name__ == "__main__":
    main()
