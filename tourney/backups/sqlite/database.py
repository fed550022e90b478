"""Low-level helpers that check, copy, lock and connect to SQLite files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from enum import Enum, auto
from pathlib import Path, PurePath
from urllib.parse import quote

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from filelock import FileLock, Timeout

from tourney.backups import history
from tourney.backups.errors import BackupError

BUSY_SECONDS = 20


class SchemaState(Enum):
    EMPTY = auto()
    OLDER = auto()
    CURRENT = auto()


def live() -> Path:
    return Path(connection.settings_dict["NAME"])


def uri(path: PurePath, mode: str) -> str:
    """Quote the whole path. `as_uri` would make a share's server a host, which SQLite refuses."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"


@contextmanager
def connect(path: Path, mode: str = "rw") -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(uri(path, mode), uri=True, timeout=BUSY_SECONDS)) as file:
        # Without this, macOS leaves a finished write in the drive's own cache.
        file.execute("PRAGMA fullfsync=ON")
        yield file


def check_schema(path: Path) -> SchemaState:
    """Return how current a file's schema is. Refuse a damaged, foreign or newer file."""
    if not path.exists():
        return SchemaState.EMPTY
    try:
        with connect(path) as file:
            if file.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise BackupError("It is damaged.")
            tables = {name for [name] in file.execute("SELECT name FROM sqlite_master")}
            applied = migrations_in(file) if "django_migrations" in tables else None
    except sqlite3.OperationalError as error:
        raise BackupError(f"It cannot be read: {error}.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        raise BackupError("It is damaged, or no database at all.") from None
    known, is_ours = history.graph().nodes.keys(), "core_tournament" in tables
    if tables and (applied is None or (applied - known and not is_ours)):
        raise BackupError("It belongs to another program.")
    if not applied or not is_ours:
        return SchemaState.EMPTY
    if applied - known:
        raise BackupError("It was written by a newer Tourney. Upgrade this one.")
    return SchemaState.OLDER if known - applied else SchemaState.CURRENT


def copy(source: Path, target: Path, *, alone: bool = False) -> None:
    """Copy atomically, with what the write-ahead log holds. With `alone`, make a single file."""
    with connect(source) as old, connect(target, "rwc") as new:
        old.backup(new)
        if alone:
            new.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def use_as_default(path: Path, *, durable: bool = True) -> Iterator[None]:
    """Make `path` the default database, for this thread only.

    With `durable=False` it never waits for the disk, and can also replace a PostgreSQL database.
    """
    real = connections[DEFAULT_DB_ALIAS]
    settings = real.settings_dict | {"NAME": path}
    if not durable:
        pragmas = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"
        settings |= {"ENGINE": "django.db.backends.sqlite3", "OPTIONS": {"init_command": pragmas}}
    connections[DEFAULT_DB_ALIAS] = DatabaseWrapper(settings)
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS].close()
        connections[DEFAULT_DB_ALIAS] = real


def migrations_in(file: sqlite3.Connection) -> set[history.Key]:
    return set(file.execute("SELECT app, name FROM django_migrations"))


def last_ids(file: sqlite3.Connection) -> dict[str, int]:
    """Return the highest id that each table has ever given out, by the table's current name."""
    if not file.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchall():
        return {}
    migrations, rows = migrations_in(file), file.execute("SELECT name, seq FROM sqlite_sequence")
    return {history.current_name(table, migrations): last for table, last in rows}


def reserve_ids(last: dict[str, int]) -> None:
    """Prevent reuse of these ids, since an old link or a backup may still name a deleted row."""
    with connection.cursor() as cursor:
        for table, last_id in last.items():
            outdated = "DELETE FROM sqlite_sequence WHERE name = %s AND seq < %s"
            cursor.execute(outdated, [table, last_id])
            cursor.execute(
                "INSERT INTO sqlite_sequence SELECT %s, %s "
                "WHERE %s NOT IN (SELECT name FROM sqlite_sequence)",
                [table, last_id, table],
            )


def is_disk_error(error: BaseException) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def lock_data_folder() -> AbstractContextManager[object]:
    """Lock the data folder. The operating system frees the lock however the process ends."""
    try:
        return FileLock(live().with_name("tourney.lock")).acquire(timeout=0)
    except Timeout:
        raise BackupError(
            f"Tourney is already running on the data folder {live().parent}. Use that one, "
            "stop it, or choose another folder with --data."
        ) from None
