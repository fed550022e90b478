"""Fixtures for the backup tests."""

import pytest
from django.db import connection

from tests.backups.databases import upgraded_release
from tests.support.cast import dm_client
from tourney.backups.scheduler import scheduler
from tourney.backups.sqlite import database


@pytest.fixture
def folder(tmp_path):
    """Make a data folder from release 0.1.0, whose sample tournament is waiting for a die."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "tourney.sqlite3").write_bytes(upgraded_release())
    return tmp_path / "data"


@pytest.fixture
def laptop(folder, settings, monkeypatch, django_db_blocker):
    """Return the DM's client, with this process serving the data folder and making backups."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has backups.")
    settings.TOURNEY_BACKUPS = True
    monkeypatch.setattr(scheduler, "last_error", "")
    monkeypatch.setattr(scheduler.worker, "submit", lambda job, *arguments: job(*arguments))
    with django_db_blocker.unblock(), database.use_as_default(folder / "tourney.sqlite3"):
        yield dm_client()
