"""Reads the tournaments in a SQLite file without migrating it, which would take seconds.

The queries use current table and column names, which `history` translates for an older file.
"""

import sqlite3
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from tourney.backups import history
from tourney.backups.sqlite import database


@dataclass(frozen=True)
class SavedTournament:
    id: int
    name: str
    created_at: str
    changed_at: str
    last_action: str

    @property
    def tag(self) -> str:
        """Identify the tournament across backups. Its id cannot, as each database counts from 1."""
        return sha256(f"{self.id} {self.created_at}".encode()).hexdigest()[:8]


def tournaments_in(path: Path) -> list[SavedTournament]:
    """List a file's tournaments, the most recently changed first. A damaged file has none."""
    query = """
        SELECT core_tournament.id,
            (SELECT core_settingsrevision.name FROM core_settingsrevision
             WHERE core_settingsrevision.tournament_id = core_tournament.id
             AND core_settingsrevision.is_active ORDER BY core_settingsrevision.id DESC),
            (SELECT core_logentry.done_at FROM core_logentry
             WHERE core_logentry.tournament_id = core_tournament.id AND core_logentry.number = 1),
            core_tournament.changed_at,
            (SELECT core_logentry.words FROM core_logentry
             WHERE core_logentry.tournament_id = core_tournament.id
             AND core_logentry.is_active ORDER BY core_logentry.number DESC)
        FROM core_tournament ORDER BY core_tournament.changed_at DESC
    """
    try:
        rows = _select(path, query)
    except sqlite3.Error:
        return []
    return [
        SavedTournament(pk, name, created, changed, (words or "").rpartition("\n")[2])
        for pk, name, created, changed, words in rows
    ]


def log_entries_in(path: Path, tournament: int) -> dict[int, str]:
    """Return the text of each log entry that has not been undone, by id, the latest first."""
    query = """
        SELECT core_logentry.id, core_logentry.words FROM core_logentry
        WHERE core_logentry.tournament_id = ? AND core_logentry.is_active
        ORDER BY core_logentry.number DESC
    """
    return dict(_select(path, query, tournament))


def _select(path: Path, query: str, *values: object) -> list[Any]:
    with database.connect(path, "ro") as file:
        query = history.with_old_names(query, database.migrations_in(file))
        return file.execute(query, values).fetchall()


def highest_ids(path: Path) -> dict[str, int]:
    """Return the highest id among each table's rows, by the table's current name."""
    with database.connect(path, "ro") as file:
        applied = database.migrations_in(file)
        tables = file.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            history.current_name(table, applied): highest or 0
            for [table] in tables
            for [highest] in file.execute(f'SELECT max(rowid) FROM "{table}"')
        }


def extract(source: Path, tournament: int, target: Path) -> None:
    """Write a new database that has every table of `source`, but only one tournament's rows.

    The DM's saved rules go with it, so that a database rebuilt from backups has them.
    """
    with database.connect(target, "rwc") as file:
        # Each table and index takes at least a page, and most of them hold very little.
        file.execute("PRAGMA page_size=1024")
        file.execute("ATTACH ? AS source", [database.uri(source, "ro")])
        file.execute("BEGIN")
        schema = "SELECT sql FROM source.sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY rowid"
        for [statement] in file.execute(schema).fetchall():
            file.execute(statement)
        owned = """
            SELECT t.name FROM source.sqlite_master AS t, pragma_table_info(t.name, 'source') AS c
            WHERE t.type = 'table' AND c.name = 'tournament_id'
        """
        wanted = {
            "sqlite_sequence": "true",
            "django_migrations": "true",
            "core_tournament": "id = :id",
            "auth_user": "id IN (SELECT owner_id FROM main.core_tournament)",
        } | {table: "tournament_id = :id" for [table] in file.execute(owned).fetchall()}
        if file.execute("SELECT 1 FROM sqlite_master WHERE name = 'lists_savedrule'").fetchone():
            wanted["lists_savedrule"] = "owner_id IS NULL"
        for table, condition in wanted.items():
            copy = f'INSERT INTO main."{table}" SELECT * FROM source."{table}" WHERE {condition}'
            file.execute(copy, {"id": tournament})
        file.commit()
