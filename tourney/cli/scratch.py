"""A temporary database for one command, which leaves the user's own data untouched."""

import gc
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.db import connections

from tourney import hosting
from tourney.backups import migrating


@contextmanager
def scratch_database() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        for variable in hosting.VARIABLES:
            os.environ.pop(variable, None)
        os.environ["TOURNEY_DATA"] = folder
        os.environ["TOURNEY_SECRET_KEY"] = secrets.token_hex()
        os.environ["TOURNEY_BACKUPS"] = "off"
        os.environ["DJANGO_SETTINGS_MODULE"] = "tourney.settings"
        django.setup()
        migrating.migrate()
        # Everything loaded so far lives until exit, so the garbage collector can skip it.
        gc.freeze()
        try:
            yield
        finally:
            connections.close_all()
