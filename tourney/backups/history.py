"""Reads the migration graph, to find the latest migrations and the tables and columns renamed."""

import re
from collections.abc import Iterator, Set
from functools import cache

from django.apps import apps
from django.db.migrations import RenameField, RenameModel
from django.db.migrations.graph import MigrationGraph
from django.db.migrations.loader import MigrationLoader

Key = tuple[str, str]
"""A key is an app's label and the name of one of its migrations."""


@cache
def graph() -> MigrationGraph:
    loaded: MigrationGraph = MigrationLoader(None).graph
    return loaded


def latest() -> list[Key]:
    """List the last migration of each of Tourney's own apps."""
    django_apps = {app.label for app in apps.get_app_configs() if app.name.startswith("django.")}
    return [key for key in graph().leaf_nodes() if key[0] not in django_apps]


def with_old_names(sql: str, applied: Set[Key]) -> str:
    """Rewrite a query for an older database. It must name each column as `table.column`."""
    for old, new in reversed(list(_renames_since(applied))):
        sql = re.sub(rf"\b{re.escape(new)}(?=(_id)?\b)", old, sql)
    return sql


def current_name(table: str, applied: Set[Key]) -> str:
    for old, new in _renames_since(applied):
        table = new if table == old else table
    return table


def _renames_since(applied: Set[Key]) -> Iterator[tuple[str, str]]:
    """Yield the old and new name of each renamed `table` or `table.column`, the earliest first."""
    for app, name in _in_order():
        migration = graph().nodes[app, name]
        operations = migration.operations if migration and (app, name) not in applied else ()
        for step in (step for one in operations for step in getattr(one, "steps", [one])):
            if isinstance(step, RenameModel):
                yield f"{app}_{step.old_name.lower()}", f"{app}_{step.new_name.lower()}"
            elif isinstance(step, RenameField):
                table = f"{app}_{step.model_name.lower()}"
                yield f"{table}.{step.old_name}", f"{table}.{step.new_name}"


@cache
def _in_order() -> list[Key]:
    return list(dict.fromkeys(key for last in latest() for key in graph().forwards_plan(last)))
