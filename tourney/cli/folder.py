"""Chooses the data folder for a command, and checks and upgrades its database."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, cast

import django
from django.db import DatabaseError, connection

from tourney.backups import upgrading
from tourney.backups.errors import BackupError
from tourney.backups.sqlite import backups, database
from tourney.backups.sqlite.backups import Occasion
from tourney.backups.sqlite.database import SchemaState
from tourney.cli.failure import Failure
from tourney.data import data_folder, secret_key

DATA_HELP = "default: your user data folder"


def choose(data: Path | None, *, create: bool = True) -> None:
    """Select the data folder and check that it is writable. Call this before `django.setup`."""
    if data:
        os.environ["TOURNEY_DATA"] = str(data.expanduser().resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "tourney.settings"
    folder = data_folder()
    if not create and not folder.is_dir():
        raise Failure(f"There is no data folder {folder}. Name it with --data.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        secret_key(folder)
    except OSError as error:
        raise Failure(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Choose another with --data."
        ) from None


@contextmanager
def database_errors_as_failures() -> Iterator[None]:
    try:
        yield
    except BackupError as reason:
        raise Failure(str(reason)) from None
    except DatabaseError as error:
        where = f"in {data_folder()}" if connection.vendor == "sqlite" else "at DATABASE_URL"
        cause = str(error).partition("\n")[0]
        raise Failure(f"Cannot use the database {where}: {cause}.") from None


@contextmanager
def opened(*, exclusive: bool = False) -> Iterator[None]:
    """Set up Django and upgrade the database. Lock the folder if `exclusive`, or to upgrade it."""
    django.setup()
    with database_errors_as_failures(), ExitStack() as lock:
        if connection.vendor != "sqlite":
            _upgrade_postgresql()
        else:
            if exclusive:
                from tourney.backups.scheduler import scheduler

                lock.enter_context(database.lock_data_folder())
                backups.delete_unfinished()
                upgrade_sqlite()
                scheduler.back_up_changes_soon()
            elif _schema_age() is not SchemaState.CURRENT:
                lock.enter_context(database.lock_data_folder())
                upgrade_sqlite()
            # While one connection stays open, SQLite does not checkpoint after every request.
            connection.ensure_connection()
        yield


def _upgrade_postgresql() -> None:
    # The pool would try for its whole timeout, and then not say what was wrong.
    with connection.wrap_database_errors:
        postgresql = cast(Any, connection)
        postgresql.Database.connect(**postgresql.get_connection_params()).close()
    with closing(connection):
        upgrading.migrate()


def _schema_age() -> SchemaState:
    try:
        return database.check_schema(database.live())
    except BackupError as reason:
        advice = " `tourney restore` lists the backups." if backups.list_backups() else ""
        raise Failure(f"Cannot use the database {database.live()}. {reason}{advice}") from None


def upgrade_sqlite() -> None:
    """Create or upgrade the database if it needs it. The caller holds the folder's lock."""
    if (age := _schema_age()) is SchemaState.CURRENT:
        return
    try:
        backup = backups.make(Occasion.UPGRADE) if age is SchemaState.OLDER else None
    except BackupError as reason:
        raise Failure(f"{reason} The database is not upgraded without one.") from None
    try:
        upgrading.migrate()
    except DatabaseError:
        # Nothing has changed, and each new attempt would fill the disk with another copy.
        if backup:
            backup.unlink()
        raise
