import pytest
from django.db import connection

from tests.backups.databases import upgraded_release
from tests.support.cast import dm_client
from tourney.backups.scheduler import scheduler
from tourney.backups.sqlite import database


@pytest.fixture
def folder(tmp_path):
    """A data folder with the sample in it, at an awaited die: the first release's own."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "tourney.sqlite3").write_bytes(upgraded_release())
    return tmp_path / "data"


@pytest.fixture
def laptop(folder, settings, monkeypatch, django_db_blocker):
    """The DM's browser, with this process as the server of that folder. It keeps backups."""
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite has backups.")
    settings.TOURNEY_BACKUPS = True
    monkeypatch.setattr(scheduler, "trouble", "")
    monkeypatch.setattr(scheduler.worker, "submit", lambda job, *arguments: job(*arguments))
    with django_db_blocker.unblock(), database.standing_in(folder / "tourney.sqlite3"):
        yield dm_client()
