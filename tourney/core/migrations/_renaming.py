"""A migration operation that renames many models and fields at once."""

from typing import Any

from django.db.migrations import RenameField, RenameModel
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class RenameMany(Operation):
    """Rename an app's `models`, and then each of the `fields`, given as `Model.old_name`.

    Django's own operations render every model again and, on SQLite, copy every related table for
    each name. Here the database renames in place, and keys, indexes and constraints follow.
    """

    def __init__(self, models: dict[str, str], fields: dict[str, str]) -> None:
        self.models, self.fields = models, fields

    @property
    def steps(self) -> list[Operation]:
        """List Django's own operations to the same effect."""
        steps: list[Operation] = [RenameModel(old, new) for old, new in self.models.items()]
        for place, new in self.fields.items():
            model, old = place.split(".")
            steps.append(RenameField(model, old, new))
        return steps

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        vars(state).pop("apps", None)
        for step in self.steps:
            step.state_forwards(app_label, state)

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        quote, old_names = schema_editor.quote_name, {new: old for old, new in self.models.items()}
        for old, new in self.models.items():
            tables = (quote(f"{app_label}_{name.lower()}") for name in (old, new))
            schema_editor.execute("ALTER TABLE {} RENAME TO {}".format(*tables))
        for place, new in self.fields.items():
            model, old = place.split(".")
            before = from_state.models[app_label, old_names.get(model, model).lower()].fields[old]
            names = [f"{app_label}_{model.lower()}"]
            names += [f"{name}_id" if before.is_relation else name for name in (old, new)]
            schema_editor.execute(
                "ALTER TABLE {} RENAME COLUMN {} TO {}".format(*map(quote, names))
            )
