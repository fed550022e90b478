"""Write locks and read snapshots, for SQLite and for PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, cast

from django.db import connection, transaction

from tourney.core.errors import Refused
from tourney.core.models import Tournament
from tourney.core.transactions import cache_token

WRITE_LOCK: AbstractContextManager[Any] = (
    threading.RLock() if connection.vendor == "sqlite" else nullcontext()
)
"""SQLite has one writer, and makes the others sleep and retry. Queueing here is fairer and quicker.

This lock is per process. To check and then write, use `lock_tournament` or `lock_creation`.
"""

CREATION_LOCK = 118


@contextmanager
def lock_tournament(tournament: Tournament) -> Iterator[Tournament]:
    """Open a transaction in which nobody else, on any server, changes this tournament."""
    with WRITE_LOCK, transaction.atomic(), cache_token():
        if not (locked := Tournament.objects.select_for_update().filter(pk=tournament.pk).first()):
            raise Refused("This tournament has been deleted.")
        yield locked


@contextmanager
def lock_creation(owner: int | None) -> Iterator[None]:
    with WRITE_LOCK, transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [CREATION_LOCK, owner or 0])
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Open a transaction whose reads all see the same data, and that blocks no writer."""
    if connection.vendor == "sqlite":
        # Our default mode, IMMEDIATE, would queue a reader with the writers.
        connection.ensure_connection()
        sqlite = cast(Any, connection)
        mode, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = mode
    else:
        is_outermost = not connection.in_atomic_block
        with transaction.atomic():
            if is_outermost:
                # By default each statement would see newer commits.
                with connection.cursor() as cursor:
                    cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
