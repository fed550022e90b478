"""Creates, lists and prunes backup files. Each is a database of one tournament, or of all."""

import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from shutil import rmtree

from tourney.backups.errors import storage_errors_as
from tourney.backups.sqlite import contents, database
from tourney.backups.sqlite.contents import SavedTournament

KEEP_AFTER_MATCHES = 20
KEEP_OTHERS = 10
KEEP_DAYS = 10

STAMP = "%Y%m%d-%H%M%S"
UNFINISHED = "unfinished-"

_numbering_lock = threading.Lock()


class Occasion(StrEnum):
    MATCH = "after-a-match"
    START = "at-start-up"
    UPGRADE = "before-an-upgrade"
    RESTORE = "before-a-restore"
    DELETE = "before-deleting"
    ASKED = "on-request"
    IMPORT = "before-an-import"
    """Only release 0.1.0 made these."""

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize().replace("start up", "start-up")


NAME = re.compile(
    rf"(\d{{5,9}})-(\d{{8}}-\d{{6}})-({'|'.join(Occasion)})(?:-([0-9a-f]{{8}}))?\.sqlite3"
)


@dataclass(frozen=True)
class Backup:
    path: Path
    number: int
    """Backups are ordered by number, because a laptop's clock can go back."""
    made_at: datetime
    occasion: Occasion
    tag: str | None = None
    """The tag identifies the backup's tournament. A backup of the whole database has none."""

    @cached_property
    def tournaments(self) -> list[SavedTournament]:
        return contents.tournaments_in(self.path)


def folder() -> Path:
    return database.live().with_name("backups")


def list_backups() -> list[Backup]:
    """List the backups, the newest first. Files with other names are ignored."""
    found = []
    for path in folder().glob("*.sqlite3"):
        if name := NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(name[2], STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, int(name[1]), made_at, Occasion(name[3]), name[4]))
    return sorted(found, key=lambda backup: -backup.number)


@contextmanager
def scratch_file() -> Iterator[Path]:
    """Yield a temporary path in the backups folder, so that it can be renamed into place."""
    folder().mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=folder()) as scratch:
        yield Path(scratch) / "copy.sqlite3"


def delete_unfinished() -> None:
    for scratch in folder().glob(f"{UNFINISHED}*"):
        rmtree(scratch, ignore_errors=True)


def make(occasion: Occasion, tournament: int | None = None) -> Path | None:
    """Back up one tournament, or else the whole database. With no tournament, nothing is made."""
    with storage_errors_as(f"No backup could be written in {folder()}"), scratch_file() as copy:
        if tournament:
            contents.extract(database.live(), tournament, copy)
        else:
            database.copy(database.live(), copy, alone=True)
        if not (saved := contents.tournaments_in(copy)):
            return None
        ending = f"{occasion}-{saved[0].tag}" if tournament else occasion
        with _numbering_lock:
            number = max((backup.number for backup in list_backups()), default=0) + 1
            name = f"{number:05}-{datetime.now(UTC):{STAMP}}-{ending}.sqlite3"
            return copy.rename(folder() / name)


def not_backed_up() -> list[int]:
    """List the tournaments that have changed since their latest backup, the oldest first."""
    backups, changed = list_backups(), []
    for saved in reversed(contents.tournaments_in(database.live())):
        latest = next((backup for backup in backups if backup.tag in (saved.tag, None)), None)
        if not latest or latest.occasion is Occasion.DELETE or saved not in latest.tournaments:
            changed.append(saved.id)
    return changed


def prune() -> None:
    for backup in backups_to_delete(list_backups()):
        # Windows will not delete a file that is being read. The next prune will retry.
        with suppress(OSError):
            backup.path.unlink()


def backups_to_delete(backups: list[Backup]) -> list[Backup]:
    """Choose which of these backups, given newest first, to delete.

    Those made by hand always stay, and so do each tournament's latest and the latest of the whole
    database. Of the rest, the most recent stay, and a tournament's last on each recent day of play.
    """
    manual = [backup for backup in backups if backup.occasion is Occasion.ASKED]
    after_matches = [backup for backup in backups if backup.occasion is Occasion.MATCH]
    at_start_up = [backup for backup in backups if backup.occasion is Occasion.START]
    routine = (Occasion.ASKED, Occasion.MATCH, Occasion.START)
    precautions = [backup for backup in backups if backup.occasion not in routine]
    latest = {backup.tag: backup for backup in reversed(backups)}
    days: dict[date, dict[str | None, Backup]] = {}
    for backup in after_matches:
        days.setdefault(backup.made_at.date(), {}).setdefault(backup.tag, backup)
    kept = {
        *manual,
        *latest.values(),
        *after_matches[:KEEP_AFTER_MATCHES],
        *at_start_up[:KEEP_OTHERS],
        *precautions[:KEEP_OTHERS],
        *(backup for day in list(days.values())[:KEEP_DAYS] for backup in day.values()),
    }
    return [backup for backup in backups if backup not in kept]
