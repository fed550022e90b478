"""Building a new database from the backups, when the live one is missing or cannot be used."""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.db import transaction

from tourney.backups import upgrading
from tourney.backups.errors import BackupError
from tourney.backups.sqlite import backups, contents, database, restoring
from tourney.backups.sqlite.backups import Occasion
from tourney.backups.sqlite.contents import Saved

Sources = dict[Path, list[Saved]]
"""The tournaments to take from each backup."""


def sources(path: Path, chosen: list[Saved]) -> Sources:
    """Add to the chosen tournaments the latest sound backup of each other that was not deleted."""
    found, settled = {path: list(chosen)}, {saved.tag for saved in chosen}
    shelf = backups.list_backups()
    for backup in shelf:
        if backup.tag in settled:
            continue
        if backup.tag and backup.occasion is Occasion.DELETE:
            settled.add(backup.tag)
            continue
        with suppress(BackupError):
            if others := [s for s in restoring.restorable(backup.path) if s.tag not in settled]:
                found.setdefault(backup.path, []).extend(others)
                settled.update(saved.tag for saved in others)
            # This one holds every tournament that there was, so no older backup has another.
            if not backup.tag:
                break
    if not any(path.samefile(backup.path) for backup in shelf):
        found[path] += [s for s in contents.tournaments_in(path) if s.tag not in settled]
    return found


def rescue(found: Sources) -> Path | None:
    """Put the new database in place, with no server running. Return where the old one went."""
    live = database.live()
    aside = live.with_name(f"set-aside-{datetime.now(UTC):{backups.STAMP}}")
    with backups.scratch_file() as new:
        with database.standing_in(new):
            upgrading.migrate()
        for path, chosen in found.items():
            with restoring.upgraded(path) as staged, database.standing_in(new):
                restoring.copy_in(path, staged, chosen, keep_ids=True)
        # The newest backup knows the ids of deleted rows too.
        for path in [*found, *(backup.path for backup in backups.list_backups()[:1])]:
            with suppress(sqlite3.Error), database.connect(path, "ro") as file:
                last_ids = database.last_ids(file)
                with database.standing_in(new), transaction.atomic():
                    database.reserve_ids(last_ids)
        parts = [live.with_name(live.name + ending) for ending in ("-wal", "-shm", "-journal", "")]
        for part in filter(Path.exists, parts):
            aside.mkdir(exist_ok=True)
            part.rename(aside / part.name)
        new.rename(live)
    return aside if aside.exists() else None
