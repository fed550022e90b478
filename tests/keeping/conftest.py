import pytest
from django.db import connection

from tests.cast import dm_client
from tests.keeping.databases import upgraded_release
from tourney.keeping.keeper import keeper
from tourney.keeping.sqlite import database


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
    monkeypatch.setattr(keeper, "trouble", "")
    monkeypatch.setattr(keeper.worker, "submit", lambda job, *arguments: job(*arguments))
    with django_db_blocker.unblock(), database.standing_in(folder / "tourney.sqlite3"):
        yield dm_client()
