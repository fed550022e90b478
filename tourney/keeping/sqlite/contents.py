"""The tournaments in a SQLite file, read in plain SQL because an older release may have made it."""

import sqlite3
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from tourney.keeping.sqlite import database


@dataclass(frozen=True)
class Saved:
    """One tournament, as a file holds it."""

    id: int
    name: str
    founded_at: str
    changed_at: str
    last_deed: str

    @property
    def tag(self) -> str:
        """Identify it in every backup. The id would not, since each database counts from 1."""
        return sha256(f"{self.id} {self.founded_at}".encode()).hexdigest()[:8]


def tournaments_in(path: Path) -> list[Saved]:
    """List them, with the one that was played last first. A damaged file has none."""
    query = """
        SELECT id,
            (SELECT name FROM core_proclamation
             WHERE tournament_id = t.id AND in_force ORDER BY id DESC),
            (SELECT done_at FROM core_deed WHERE tournament_id = t.id AND number = 1),
            changed_at,
            (SELECT words FROM core_deed
             WHERE tournament_id = t.id AND in_force ORDER BY number DESC)
        FROM core_tournament AS t ORDER BY changed_at DESC
    """
    try:
        with database.connect(path, "ro") as file:
            rows = file.execute(query).fetchall()
    except sqlite3.Error:
        return []
    return [
        Saved(pk, name, founded, changed, (words or "").rpartition("\n")[2])
        for pk, name, founded, changed, words in rows
    ]


def deeds_in(path: Path, tournament: int) -> dict[int, str]:
    """Return the words of each deed that has not been undone, by its id, the latest first."""
    query = """
        SELECT id, words FROM core_deed WHERE tournament_id = ? AND in_force ORDER BY number DESC
    """
    with database.connect(path, "ro") as file:
        return dict(file.execute(query, [tournament]))


def extract(source: Path, tournament: int, target: Path) -> None:
    """Write a new database that has every table of `source`, but only one tournament's rows."""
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
        for table, condition in wanted.items():
            copy = f'INSERT INTO main."{table}" SELECT * FROM source."{table}" WHERE {condition}'
            file.execute(copy, {"id": tournament})
        file.commit()
