"""Helpers that read SQLite files and provide one for a test server to start on."""

import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from tests.backups.release import DATABASE, unpack
from tests.support.server import tourney


def query(database, sql):
    with closing(sqlite3.connect(database)) as file, file:
        return file.execute(sql).fetchall()


def backup_files(folder, occasion=""):
    return sorted(path for path in folder.glob("backups/0*.sqlite3") if occasion in path.name)


@cache
def upgraded_release():
    """Upgrade the first release's database once, so that each test server need not."""
    with tempfile.TemporaryDirectory() as scratch:
        database = unpack(DATABASE, Path(scratch) / "tourney.sqlite3")
        assert tourney("export", Path(scratch) / "unused", "--data", scratch).returncode == 0
        query(database, "PRAGMA journal_mode=DELETE")
        return database.read_bytes()
