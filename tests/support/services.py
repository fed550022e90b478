"""Connects test servers to the PostgreSQL and Redis that `.ci/services` starts."""

import os
import secrets
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection

ARE_UP = bool(os.environ.get("DATABASE_URL"))


@contextmanager
def storage():
    """Give the variables for a new PostgreSQL database, or none if the services are absent."""
    if not ARE_UP:
        yield {}
        return
    address, name = os.environ["DATABASE_URL"], f"test_{secrets.token_hex(6)}"
    with psycopg.connect(address, autocommit=True) as postgresql:
        postgresql.execute(f"CREATE DATABASE {name}")
        try:
            yield {
                "DATABASE_URL": urlsplit(address)._replace(path=f"/{name}").geturl(),
                "REDIS_URL": os.environ.get("REDIS_URL", ""),
            }
        finally:
            postgresql.execute(f"DROP DATABASE {name} WITH (FORCE)")


def rewind_ids():
    """Reset PostgreSQL's id sequences, which, unlike SQLite's, survive a rollback."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "".join(connection.ops.sequence_reset_sql(no_style(), apps.get_models()))
            )
