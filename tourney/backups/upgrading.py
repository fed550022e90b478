"""Applies database migrations in a single transaction, so that an upgrade is atomic."""

from django.db import connection, transaction

from tourney.backups import migrating
from tourney.backups.sqlite import database

MIGRATION_LOCK = 119


def migrate() -> None:
    """Apply every migration that the default database lacks.

    By itself Django commits a migration, and only then records it. A database that was stopped
    between the two has tables that it does not know of, which are then adopted.
    """
    if connection.vendor == "sqlite":
        # SQLite cannot stop checking foreign keys inside a transaction, as Django needs it to.
        with connection.constraint_checks_disabled(), transaction.atomic():
            # Django alters a table by copying it, which forgets the ids of its deleted rows.
            last_ids = database.last_ids(connection.connection)
            migrating.migrate()
            database.reserve_ids(last_ids)
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            # Servers that start together take turns.
            cursor.execute("SELECT pg_advisory_xact_lock(%s, 0)", [MIGRATION_LOCK])
            # PostgreSQL will not alter a table whose rows are still waiting to be checked.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            migrating.migrate()
