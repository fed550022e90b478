"""Helpers for migrations that move data into new append-only rows."""

from typing import Any

from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey


def create_append_only(name: str, **fields: Any) -> migrations.CreateModel:
    """Create a model with these fields, after those of `AppendOnlyModel`."""
    key = models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )
    common = [
        ("id", key),
        ("tournament", ForeignKey("core.tournament", PROTECT, related_name="+")),
        ("log_entry", ForeignKey("core.logentry", PROTECT, related_name="+")),
        ("is_active", models.BooleanField(default=True)),
    ]
    options = {"ordering": ["id"], "abstract": False}
    return migrations.CreateModel(name, [*common, *fields.items()], options)


def all_rows(apps: Any, schema_editor: Any, model: str) -> Any:
    """Return a model's rows in the order of their writing, including those that are undone."""
    return apps.get_model(model)._base_manager.using(schema_editor.connection.alias).order_by("pk")


def log_fields(row: Any) -> dict[str, Any]:
    """Return the values that make a new row be undone and redone together with `row`."""
    return {name: getattr(row, name) for name in ("tournament_id", "log_entry_id", "is_active")}
