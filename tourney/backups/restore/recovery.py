"""Rebuilds the database from backups when the live one is missing or unusable."""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from django.db import transaction

from lists.models import SavedRule
from tourney.backups import upgrading
from tourney.backups.errors import BackupError
from tourney.backups.restore import restoring
from tourney.backups.sqlite import backups, contents, database
from tourney.backups.sqlite.backups import Occasion
from tourney.backups.sqlite.contents import SavedTournament

Sources = dict[Path, list[SavedTournament]]
"""This maps each backup file to the tournaments to take from it."""


def sources(path: Path, chosen: list[SavedTournament]) -> Sources:
    """Add the latest usable backup of every other tournament, unless deleted, to those chosen."""
    found, seen_tags = {path: list(chosen)}, {saved.tag for saved in chosen}
    all_backups = backups.list_backups()
    for backup in all_backups:
        if backup.tag in seen_tags:
            continue
        if backup.tag and backup.occasion is Occasion.DELETE:
            seen_tags.add(backup.tag)
            continue
        with suppress(BackupError):
            held = restoring.restorable_tournaments(backup.path)
            if others := [saved for saved in held if saved.tag not in seen_tags]:
                found.setdefault(backup.path, []).extend(others)
                seen_tags.update(saved.tag for saved in others)
            # A whole-database backup has every tournament of its time, so skip older backups.
            if not backup.tag:
                break
    if not any(path.samefile(backup.path) for backup in all_backups):
        found[path] += [s for s in contents.tournaments_in(path) if s.tag not in seen_tags]
    return found


def rebuild_database(found: Sources) -> Path | None:
    """Build and install a new database, with no server running. Return where the old one went."""
    live = database.live()
    aside = live.with_name(f"set-aside-{datetime.now(UTC):{backups.STAMP}}")
    with backups.scratch_file() as new:
        with database.use_as_default(new):
            upgrading.migrate()
        for path, chosen in found.items():
            with restoring.upgraded(path) as staged, database.use_as_default(new):
                restoring.copy_in(path, staged, chosen, keep_ids=True)
                _recover_saved_rules(staged)
        # The newest backup knows the ids of deleted rows too.
        for path in [*found, *(backup.path for backup in backups.list_backups()[:1])]:
            with suppress(sqlite3.Error), database.connect(path, "ro") as file:
                last_ids = database.last_ids(file)
                with database.use_as_default(new), transaction.atomic():
                    database.reserve_ids(last_ids)
        parts = [live.with_name(live.name + ending) for ending in ("-wal", "-shm", "-journal", "")]
        for part in filter(Path.exists, parts):
            aside.mkdir(exist_ok=True)
            part.rename(aside / part.name)
        new.rename(live)
    return aside if aside.exists() else None


def _recover_saved_rules(backup: Path) -> None:
    with database.use_as_default(backup):
        rules = dict(SavedRule.objects.filter(owner=None).values_list("title", "rule"))
    for title, rule in rules.items():
        SavedRule.objects.get_or_create({"rule": rule}, owner=None, title=title)
