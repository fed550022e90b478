"""Upgrades an older tournament file by migrating its rows in a temporary database."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tourney.backups import history, tournament_file
from tourney.backups.errors import BackupError, storage_errors_as
from tourney.backups.sqlite import database
from tourney.backups.tournament_file import DAMAGED, NEWER, errors_as_damage
from tourney.core.models import Tournament

BATCH_ROWS = 200


def upgrade_file(file: IO[bytes]) -> IO[bytes]:
    """Return the file as this release would have written it. The live database is not used."""
    written_under = tournament_file.migrations_of(file)
    if written_under == history.latest():
        return file
    tournament_file.verify(file)
    with (
        storage_errors_as("It could not be upgraded in the temporary folder"),
        TemporaryDirectory() as folder,
        database.use_as_default(Path(folder) / "scratch.sqlite3", durable=False),
    ):
        state = MigrationExecutor(connection).migrate(written_under)
        with errors_as_damage():
            with transaction.atomic():
                _load(state.apps, tournament_file.lines_in(file))
            MigrationExecutor(connection).migrate(history.latest())
            tournament_file.export(Tournament.objects.get(), migrated := BytesIO())
    return migrated


def _load(apps: Apps, lines: Iterator[tuple[Any, int]]) -> None:
    """Store each row with its position as its id, which is how the file's rows refer to it."""
    models = {model._meta.label: model for model in apps.get_models(include_auto_created=True)}
    for heading, _ in lines:
        if not (model := models.get(heading["table"])):
            raise BackupError(NEWER)
        fields = {f.attname: f for f in model._meta.concrete_fields if not f.auto_created}
        if set(names := heading["fields"]) - fields.keys():
            raise BackupError(NEWER)
        rows = enumerate(islice(lines, heading["rows"]), start=1)
        while batch := list(islice(rows, BATCH_ROWS)):
            model._base_manager.bulk_create(
                model(
                    **({"pk": position} if model._meta.auto_field else {}),
                    **{n: fields[n].to_python(v) for n, v in zip(names, values, strict=True)},
                )
                for position, (values, _) in batch
            )
        if model._base_manager.count() != heading["rows"]:
            raise BackupError(DAMAGED)
