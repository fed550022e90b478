"""`tourney restore`: list the backups or go back to one, even when the server will not start."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import django
from django.db import connection

from tourney.backups.errors import BackupError
from tourney.backups.sqlite import backups, database
from tourney.backups.sqlite.contents import SavedTournament
from tourney.backups.sqlite.database import SchemaState
from tourney.cli import folder
from tourney.cli.failure import Failure, file_errors_as_failures
from tourney.engine.names import counted, listed
from tourney.engine.schema import fold

if TYPE_CHECKING:
    from tourney.backups.restore.preview import Change

NEW_CODES = "new codes and every seat free"
MAX_ENTRIES_SHOWN = 10


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "tourney restore", description="Take a tournament back to a backup."
    )
    add, add_either = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("backup", metavar="BACKUP", nargs="?", help="its number or its file; omit to list them")
    add("--data", metavar="DIR", type=Path, help=folder.DATA_HELP)
    add_either("--tournament", metavar="NAME", help="default: the one in it that was played last")
    add_either("--all", action="store_true", help="restore every tournament that it holds")
    add("--yes", action="store_true", help="do not ask first, even at a terminal")
    options = parser.parse_args(arguments)
    folder.choose(options.data, create=bool(options.backup))
    django.setup()
    if connection.vendor != "sqlite":
        raise Failure("Tourney keeps backups only of SQLite. Use your database's own tools.")
    if not options.backup:
        _list()
        return
    with folder.database_errors_as_failures(), database.lock_data_folder():
        path = _find(options.backup)
        chosen = _choose(path, options.tournament, options.all)
        try:
            is_usable = database.check_schema(database.live()) is not SchemaState.EMPTY
        except BackupError:
            is_usable = False
        (_restore if is_usable else _rebuild_database)(path, chosen, options.yes)


def _list() -> None:
    if not (available := backups.list_backups()):
        raise Failure(f"There is no backup in {backups.folder()}.")
    for backup in available:
        held = "It cannot be read."
        if backup.tournaments:
            first, *others = backup.tournaments
            more = f" and {len(others)} more" if others else ""
            held = f"{first.name}{more}: {first.last_action}"
        when = f"{backup.made_at:%Y-%m-%d %H:%M} UTC"
        print(f"{backup.number:>5}  {when}  {backup.occasion.label:<17}  {held[:90]}")
    print(f"\nTo go back to the newest: tourney restore {available[0].number}")


def _find(named: str) -> Path:
    numbered = {str(backup.number): backup.path for backup in backups.list_backups()}
    if not (path := numbered.get(named.lstrip("0"), Path(named))).is_file():
        raise Failure(f"{named}: There is no such backup. `tourney restore` lists them.")
    return path


def _choose(path: Path, name: str | None, restore_all: bool) -> list[SavedTournament]:
    from tourney.backups.restore.restoring import restorable_tournaments

    held = restorable_tournaments(path)
    if not (found := [saved for saved in held if not name or fold(saved.name) == fold(name)]):
        names = listed(saved.name for saved in held)
        raise Failure(f"--tournament: That backup has none called {name}. It has {names}.")
    return found if restore_all else found[:1]


def _confirm(confirmed: bool) -> None:
    if confirmed or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return
    print("Go ahead? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise Failure("Nothing was restored.")


def _restore(path: Path, chosen: list[SavedTournament], confirmed: bool) -> None:
    from tourney.backups.restore import preview, restoring

    folder.upgrade_sqlite()
    if not (changes := preview.changes(path, chosen)):
        print("Every tournament in that backup is already as it was then.")
        return
    for change in changes:
        _describe(change)
    print("No other tournament changes.")
    _confirm(confirmed)
    restoring.restore(path, [change.saved for change in changes])
    is_replaced = not all(change.is_added for change in changes)
    print(f"{path.name} is restored." + " What stood before is the newest backup." * is_replaced)


def _describe(change: "Change") -> None:
    if change.is_added:
        print(f"{change.name} is added, with {NEW_CODES}.")
        return
    print(f"{change.name} goes back to: {change.saved.last_action}")
    if change.knights:
        print(f"  Knights removed: {listed(change.knights)}.")
    if change.matches:
        print(f"  Results taken back: {listed(change.matches)}.")
    for verb, log_entries in {"taken back": change.undone, "brought back": change.redone}.items():
        if log_entries:
            print(f"  {counted(len(log_entries), 'action')} {verb}, the latest first:")
        for words in log_entries[:MAX_ENTRIES_SHOWN]:
            print(f"    {' '.join(words.split())[:140]}")
        if len(log_entries) > MAX_ENTRIES_SHOWN:
            print(f"    and {len(log_entries) - MAX_ENTRIES_SHOWN:,} more")


def _rebuild_database(path: Path, chosen: list[SavedTournament], confirmed: bool) -> None:
    from tourney.backups.restore import recovery

    sources = recovery.sources(path, chosen)
    print(f"There is no usable database, so a new one is made. These return, with {NEW_CODES}:")
    for source, tournaments in sources.items():
        for saved in tournaments:
            print(f"  {saved.name}, from {source.name}")
    _confirm(confirmed)
    with file_errors_as_failures(database.live()):
        aside = recovery.rebuild_database(sources)
    print(f"{path.name} is restored." + (f" What stood before is in {aside}." if aside else ""))
