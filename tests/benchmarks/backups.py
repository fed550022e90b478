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


def add_tournament(content):
    from tourney.backups.importing import import_tournament

    return import_tournament(BytesIO(content), lambda tournament: None)


def exported(tournament):
    """Export in today's format, so that the copies need no migrating."""
    from tourney.backups.tournament_file import export

    export(tournament, file := BytesIO())
    return file.getvalue()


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
            first = add_tournament(EXPORT.with_name("finished.tourney").read_bytes())
            tournament, copy = first.pk, exported(first)
            found = measure("alone", tournament)
            for _ in range(options.old):
                add_tournament(copy)
            found |= measure("beside_the_old", tournament) | measure("whole_database", None)
    report(found, as_json=options.json, digits=2)


if __name__ == "__main__":
    main()
