"""The exception for a failed backup, restore, export or import."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError


class BackupError(Exception):
    """A file or a backup could not be read or written. The live data is unchanged."""


@contextmanager
def storage_errors_as(what_failed: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError) as error:
        raise BackupError(f"{what_failed}: {getattr(error, 'strerror', None) or error}.") from error
