"""`tourney import`: add a tournament from an exported file, never overwriting another."""

import argparse
from pathlib import Path

from django.conf import settings

from tourney.backups.errors import BackupError
from tourney.cli import folder
from tourney.cli.commands.account import owner_named
from tourney.cli.failure import Failure, file_errors_as_failures


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tourney import", description="Add an exported tournament.")
    parser.add_argument("file", metavar="FILE", type=Path, help="as `tourney export` wrote it")
    parser.add_argument("--data", metavar="DIR", type=Path, help=folder.DATA_HELP)
    parser.add_argument("--dm", metavar="NAME", help="on a hosted server, the account to own it")
    options = parser.parse_args(arguments)
    with file_errors_as_failures(options.file), options.file.open("rb") as file:
        folder.choose(options.data)
        with folder.opened():
            from tourney.backups.importing import import_tournament
            from tourney.core.log.scope import ReadScope
            from tourney.web.console.validate_import import validate_import

            if settings.TOURNEY_URL and not options.dm:
                raise Failure("--dm: Name the account that is to own it.")
            owner = owner_named(options.dm)
            with file_errors_as_failures(options.file, BackupError):
                tournament = import_tournament(file, validate_import, owner)
            name = ReadScope(tournament).settings_revision.name
    print(f"{name} is imported, and is now the current tournament.")
