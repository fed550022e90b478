"""Putting a backup in the live database's place, in one step and only once it is known good."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections

from tourney.core.storage import WRITER
from tourney.keeping.refusals import NotKept
from tourney.keeping.sqlite import backups, database
from tourney.keeping.sqlite.backups import Occasion
from tourney.keeping.sqlite.database import Age

UNKNOWN_REVISION = 1_000_000
"""Higher than any that an unreadable database is likely to have reached."""


def restore(path: Path) -> None:
    """While the server runs. What is live is backed up first, so a restore can be taken back."""
    with _upgraded(path) as staged, WRITER:
        backups.make(Occasion.RESTORE)
        _carry_counters_on(staged, database.live())
        database.copy(staged, database.live())


def rescue(path: Path) -> Path | None:
    """With no server, over a database that cannot be used. Returns where that was moved to."""
    live = database.live()
    aside = live.with_name(f"set-aside-{datetime.now(UTC):{backups.STAMP}}")
    with _upgraded(path) as staged:
        with database.connect(staged) as file, file:
            file.execute("UPDATE core_tournament SET revision = revision + ?", [UNKNOWN_REVISION])
        parts = [live.with_name(live.name + ending) for ending in ("-wal", "-shm", "-journal", "")]
        for part in filter(Path.exists, parts):
            aside.mkdir(exist_ok=True)
            part.rename(aside / part.name)
        database.copy(staged, live)
    return aside if aside.exists() else None


@contextmanager
def _upgraded(path: Path) -> Iterator[Path]:
    """A copy of the backup, brought up to this release."""
    try:
        if (age := database.examine(path)) is Age.EMPTY:
            raise NotKept("It is empty, or not there.")
    except NotKept as reason:
        raise NotKept(f"{path.name} cannot be restored. {reason}") from None
    try:
        with backups.scratch_file() as staged:
            database.copy(path, staged)
            if age is Age.OLDER:
                with _standing_in(staged):
                    call_command("migrate", verbosity=0)
            yield staged
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise NotKept(f"{path.name} could not be restored: {cause}.") from None


@contextmanager
def _standing_in(path: Path) -> Iterator[None]:
    """Make `path` the default database, for this thread only."""
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = type(real)(real.settings_dict | {"NAME": path})
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS].close()
        connections[DEFAULT_DB_ALIAS] = real


def _carry_counters_on(staged: Path, live: Path) -> None:
    """Open screens redraw only for a higher revision, and a late tap must not meet a reused id."""
    with database.connect(live) as file:
        [revision] = file.execute(
            "SELECT coalesce(max(revision), 0) FROM core_tournament"
        ).fetchone()
        last_ids = file.execute("SELECT seq, name FROM sqlite_sequence").fetchall()
    with database.connect(staged) as file, file:
        file.execute("UPDATE core_tournament SET revision = max(revision, ?) + 1", [revision])
        file.execute("CREATE TEMP TABLE live (seq, name)")
        file.executemany("INSERT INTO live VALUES (?, ?)", last_ids)
        file.execute("INSERT INTO live SELECT seq, name FROM sqlite_sequence")
        file.execute("DELETE FROM sqlite_sequence")
        file.execute("INSERT INTO sqlite_sequence SELECT name, max(seq) FROM live GROUP BY name")
