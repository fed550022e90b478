"""Measures a backup's size and time, alone and beside many finished tournaments.

python -m tests.benchmarks.backups [--old N] [--json]
"""

import argparse
import tempfile
from io import BytesIO
from pathlib import Path
from statistics import median

from tests.backups.release import EXPORT
from tests.benchmarks.figures import milliseconds, report
from tourney.backups.sqlite import backups
from tourney.backups.sqlite.backups import Occasion
from tourney.cli import folder

ROUNDS = 5


def add_finished_tournament():
    from tourney.backups.importing import import_tournament

    file = BytesIO(EXPORT.with_name("finished.tourney").read_bytes())
    return import_tournament(file, lambda tournament: None).pk


def measure(name, tournament):
    times = [milliseconds(backups.make, Occasion.MATCH, tournament) for _ in range(ROUNDS)]
    return {
        f"{name}_ms": median(times),
        f"{name}_mb": backups.list_backups()[0].path.stat().st_size / 1e6,
    }


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--old", type=int, default=100)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        folder.choose(Path(data))
        with folder.opened():
            tournament = add_finished_tournament()
            found = measure("alone", tournament)
            for _ in range(options.old):
                add_finished_tournament()
            found |= measure("beside_the_old", tournament) | measure("whole_database", None)
    report(found, as_json=options.json, digits=2)


if __name__ == "__main__":
    main()
