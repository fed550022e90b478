"""A SQLite file: whether this release can use it, and copying it while it is in use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import Enum, auto
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from tourney.keeping.refusals import NotKept

BUSY_SECONDS = 20


class Age(Enum):
    EMPTY = auto()
    OLDER = auto()
    CURRENT = auto()


def live() -> Path:
    return Path(connection.settings_dict["NAME"])


def connect(path: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS))


def examine(path: Path) -> Age:
    """Refuses a file that is damaged, another program's or a later release's."""
    if not path.exists():
        return Age.EMPTY
    try:
        with connect(path) as file:
            if file.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise NotKept("It is damaged.")
            tables = {name for [name] in file.execute("SELECT name FROM sqlite_master")}
            query = "SELECT app, name FROM django_migrations"
            applied = set(file.execute(query)) if "django_migrations" in tables else None
    except sqlite3.OperationalError as error:
        raise NotKept(f"It cannot be read: {error}.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        raise NotKept("It is damaged, or no database at all.") from None
    known, is_ours = MigrationLoader(None).disk_migrations.keys(), "core_tournament" in tables
    if tables and (applied is None or (applied - known and not is_ours)):
        raise NotKept("It belongs to another program.")
    if not applied or not is_ours:
        return Age.EMPTY
    if applied - known:
        raise NotKept("It was written by a newer Tourney. Upgrade this one.")
    return Age.OLDER if known - applied else Age.CURRENT


def copy(source: Path, target: Path, *, alone: bool = False) -> None:
    """All or nothing, by the backup API: a copy of the file would lack what is still in its log.

    A copy that is to stand `alone` keeps no log beside it.
    """
    with connect(source) as old, connect(target, "rwc") as new:
        old.backup(new)
        if alone:
            new.execute("PRAGMA journal_mode=DELETE")


def is_the_disks_fault(error: BaseException) -> bool:
    """Whether Django's error wraps SQLite's for a full or failing disk."""
    code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


@contextmanager
def sole_use() -> Iterator[None]:
    """The system frees the lock when its process dies, however that happens."""
    lock = FileLock(live().with_name("tourney.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise NotKept(
            f"Tourney is already running on the data folder {live().parent}. Use that one, "
            "stop it, or choose another folder with --data."
        ) from None
    try:
        yield
    finally:
        lock.release()
