"""`tourney export`: write a tournament, or one of its tables, to a file."""

import argparse
import os
from io import BytesIO
from pathlib import Path

from django.conf import settings

from tourney import hosting
from tourney.cli import folder
from tourney.cli.commands.account import owner_named
from tourney.cli.failure import Failure, file_errors_as_failures
from tourney.data import data_folder
from tourney.engine.names import listed
from tourney.engine.schema import fold
from tourney.engine.spreadsheet import as_csv


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tourney export", description="Write a tournament to a file.")
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="such as midsummer.tourney")
    add("--data", metavar="DIR", type=Path, help=folder.DATA_HELP)
    add("--tournament", metavar="NAME", help="default: the one played last")
    add("--dm", metavar="NAME", help="on a hosted server, the account that owns it")
    add("--csv", choices=["standings", "matches", "accounts"], help="only this table, as CSV")
    options = parser.parse_args(arguments)
    folder.choose(options.data, create=bool(hosting.postgresql()))
    path = options.file
    if path.resolve() in {data_folder().resolve() / n for n in ("tourney.sqlite3", "secret-key")}:
        raise Failure(f"{path}: That is Tourney's own data. Choose another name.")
    with folder.opened():
        name, content = _build_export(options.tournament, options.csv, owner_named(options.dm))
    _write(path, content)
    print(f"{name} is exported to {path}.")


def _build_export(wanted: str | None, table: str | None, owner: int | None) -> tuple[str, bytes]:
    from lists.selectors.state import TournamentState
    from tourney.backups.tournament_file import export
    from tourney.core.log.scope import ReadScope, read_snapshot
    from tourney.core.models import Tournament
    from tourney.web.files.spreadsheets import SPREADSHEETS

    with read_snapshot():
        scopes = [ReadScope(tournament) for tournament in Tournament.objects.filter(owner=owner)]
        names = [scope.settings_revision.name for scope in scopes]
        if not scopes and settings.TOURNEY_ACCOUNTS:
            raise Failure("--dm: Name an account that has a tournament.")
        if not scopes:
            raise Failure(f"There is no tournament in {data_folder()}.")
        found = (s for s in scopes if not wanted or fold(s.settings_revision.name) == fold(wanted))
        if not (scope := next(found, None)):
            raise Failure(f"--tournament: None is called {wanted}. There is {listed(names)}.")
        if table:
            return scope.settings_revision.name, as_csv(SPREADSHEETS[table](TournamentState(scope)))
        export(scope.tournament, file := BytesIO())
        return scope.settings_revision.name, file.getvalue()


def _write(path: Path, content: bytes) -> None:
    """Write the file atomically, so that a failure leaves any earlier export intact."""
    if path.exists() and not path.is_file():
        raise Failure(f"{path}: That is not a file.")
    partial_path = path.with_name(f"{path.name}.{os.getpid()}.part")
    with file_errors_as_failures(path):
        file = partial_path.open("xb")
        try:
            with file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial_path.replace(path)
        finally:
            partial_path.unlink(missing_ok=True)
