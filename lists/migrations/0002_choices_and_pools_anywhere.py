"""The migration that it replaces, after one step without which PostgreSQL cannot run that."""

from importlib import import_module
from typing import Any

from django.db import migrations

replaced = import_module("lists.migrations.0002_choices_and_pools").Migration


def cast_faces(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL has no cast of its own from an integer to JSON."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("ALTER TABLE lists_roll ALTER face TYPE jsonb USING to_jsonb(face)")


class Migration(migrations.Migration):
    replaces = [("lists", "0002_choices_and_pools")]
    dependencies = replaced.dependencies
    operations = [migrations.RunPython(cast_faces, migrations.RunPython.noop), *replaced.operations]
