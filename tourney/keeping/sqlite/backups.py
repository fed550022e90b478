"""The shelf of backups: each a whole database, in the data folder's `backups`."""

import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from shutil import rmtree

from tourney.keeping.refusals import NotKept
from tourney.keeping.sqlite import database

KEEP_AFTER_MATCHES = 20
KEEP_OTHERS = 10
KEEP_DAYS = 10

STAMP = "%Y%m%d-%H%M%S"
UNFINISHED = "unfinished-"


class Occasion(StrEnum):
    MATCH = "after-a-match"
    UPGRADE = "before-an-upgrade"
    IMPORT = "before-an-import"
    RESTORE = "before-a-restore"
    ASKED = "on-request"

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


NAME = re.compile(rf"(\d{{5,9}})-(\d{{8}}-\d{{6}})-({'|'.join(Occasion)})\.sqlite3")


@dataclass(frozen=True)
class Backup:
    path: Path
    number: int
    """They are ordered by this, because a laptop's clock can go back."""
    made_at: datetime
    occasion: Occasion

    @cached_property
    def latest(self) -> tuple[str, str] | None:
        """The tournament that was played last, and its last deed. `None` if it cannot be read."""
        query = """
            SELECT (SELECT name FROM core_proclamation
                    WHERE in_force AND tournament_id = deed.tournament_id ORDER BY id DESC), words
            FROM core_deed AS deed WHERE in_force ORDER BY id DESC LIMIT 1
        """
        with suppress(sqlite3.Error), database.connect(self.path, "ro") as file:
            name, words = file.execute(query).fetchone() or ("No tournament yet", "")
            return name, words.rpartition("\n")[2]
        return None


def folder() -> Path:
    return database.live().with_name("backups")


def shelf() -> list[Backup]:
    """The newest first. Files with other names are somebody's own, and are left alone."""
    found = []
    for path in folder().glob("*.sqlite3"):
        if name := NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(name[2], STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, int(name[1]), made_at, Occasion(name[3])))
    return sorted(found, key=lambda backup: -backup.number)


@contextmanager
def scratch_file() -> Iterator[Path]:
    """On the shelf's own disk, so that it can be renamed into place."""
    folder().mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=folder()) as scratch:
        yield Path(scratch) / "copy.sqlite3"


def sweep() -> None:
    """Clear away what a crash left half written."""
    for scratch in folder().glob(f"{UNFINISHED}*"):
        rmtree(scratch, ignore_errors=True)


def make(occasion: Occasion) -> None:
    try:
        with scratch_file() as copy:
            database.copy(database.live(), copy, alone=True)
            number = max((backup.number for backup in shelf()), default=0) + 1
            copy.rename(folder() / f"{number:05}-{datetime.now(UTC):{STAMP}}-{occasion}.sqlite3")
        for backup in spare(shelf()):
            backup.path.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise NotKept(f"No backup could be written in {folder()}: {cause}.") from None


def spare(backups: list[Backup]) -> list[Backup]:
    """All but the newest of each kind, and the last of each recent day of play."""
    after_matches = [backup for backup in backups if backup.occasion is Occasion.MATCH]
    others = [backup for backup in backups if backup.occasion is not Occasion.MATCH]
    last_of_day = {backup.made_at.date(): backup for backup in reversed(after_matches)}
    days = sorted(last_of_day.values(), key=lambda backup: -backup.number)
    kept = after_matches[:KEEP_AFTER_MATCHES] + others[:KEEP_OTHERS] + days[:KEEP_DAYS]
    return [backup for backup in backups if backup not in kept]
