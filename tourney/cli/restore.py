"""`tourney restore`: list the backups or go back to one, even when the server will not start."""

import argparse
from pathlib import Path

import django
from django.db import connection

from tourney.cli import folder
from tourney.cli.failure import Failure
from tourney.keeping.refusals import NotKept
from tourney.keeping.sqlite import backups, database
from tourney.keeping.sqlite.database import Age


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tourney restore", description="Go back to a backup.")
    add = parser.add_argument
    add("backup", metavar="BACKUP", nargs="?", help="its number or its file; omit to list them")
    add("--data", metavar="DIR", type=Path, help=folder.DATA_HELP)
    options = parser.parse_args(arguments)
    folder.choose(options.data, create=bool(options.backup))
    django.setup()
    if connection.vendor != "sqlite":
        raise Failure("Tourney keeps backups only of SQLite. Use your database's own tools.")
    if options.backup:
        with folder.plain_failures(), database.sole_use():
            _restore(_find(options.backup))
    else:
        _list()


def _list() -> None:
    if not (shelf := backups.shelf()):
        raise Failure(f"There is no backup in {backups.folder()}.")
    for backup in shelf:
        held = ": ".join(filter(None, backup.latest or ["It cannot be read."]))
        when = f"{backup.made_at:%Y-%m-%d %H:%M} UTC"
        print(f"{backup.number:>5}  {when}  {backup.occasion.label:<17}  {held[:90]}")
    print(f"\nTo go back to the newest: tourney restore {shelf[0].number}")


def _find(named: str) -> Path:
    numbered = {str(backup.number): backup.path for backup in backups.shelf()}
    if not (path := numbered.get(named.lstrip("0"), Path(named))).is_file():
        raise Failure(f"{named}: There is no such backup. `tourney restore` lists them.")
    return path


def _restore(path: Path) -> None:
    from tourney.keeping.sqlite.restoring import rescue, restore

    try:
        is_usable = database.examine(database.live()) is not Age.EMPTY
    except NotKept:
        is_usable = False
    if is_usable:
        restore(path)
        print(f"{path.name} is restored. What stood before is the newest backup.")
    else:
        aside = rescue(path)
        print(f"{path.name} is restored." + (f" What stood before is in {aside}." if aside else ""))
