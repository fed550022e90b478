"""Applies the migrations, rendering only the models that each operation needs.

After every operation Django renders again each model that is related to the changed one, however
distantly. Here every model leads to a tournament, so that is all of them, hundreds of times over.
"""

from typing import Any

from django.core.management.sql import emit_post_migrate_signal, emit_pre_migrate_signal
from django.db import connection, migrations
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.operations.base import Operation
from django.db.migrations.operations.fields import FieldOperation
from django.db.migrations.operations.models import IndexOperation, ModelOperation
from django.db.migrations.state import ModelState, ProjectState
from django.db.migrations.utils import get_references, resolve_relation

Key = tuple[str, str]
OF_ONE_MODEL = (ModelOperation, FieldOperation, IndexOperation)


def migrate(targets: list[Key] | None = None) -> ProjectState:
    """Migrate the default database forwards, with the SQL of `migrate --fake-initial`.

    `targets` are for a temporary database, which needs no content types or permissions.
    """
    executor = MigrationExecutor(connection)
    loader = executor.loader
    loader.check_consistent_history(connection)
    state = loader.project_state(
        [key for key in loader.graph.nodes if key in loader.applied_migrations]
    )
    plan = executor.migration_plan(targets or loader.graph.leaf_nodes())
    if not targets:
        emit_pre_migrate_signal(0, False, connection.alias, apps=state.clone().apps, plan=plan)
    # `executor.migrate` would render every model before each migration.
    for migration, _ in plan:
        has_its_tables, _ = executor.detect_soft_applied(state, migration)
        if not has_its_tables:
            migration.operations = [
                Lean(step) if isinstance(step, OF_ONE_MODEL) else step
                for step in migration.operations
            ]
        state = executor.apply_migration(state, migration, fake_initial=has_its_tables)
    executor.check_replacements()
    if not targets:
        emit_post_migrate_signal(0, False, connection.alias, plan=plan)
    return state


class Lean(Operation):
    """Run an operation on one model against a small part of the project's state."""

    def __init__(self, step: Any) -> None:
        self.step = step

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        # A state that holds no rendered models has none to keep up to date.
        vars(state).pop("apps", None)
        self.step.state_forwards(app_label, state)

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: ProjectState, to_state: ProjectState
    ) -> None:
        before, after = (self._narrowed(app_label, state) for state in (from_state, to_state))
        # A copied table has its columns in the order of their rendering, so the old ones go first.
        before.apps  # noqa: B018
        self.step.database_forwards(app_label, schema_editor, before, after)

    def _narrowed(self, app_label: str, state: ProjectState) -> ProjectState:
        """Keep the models whose tables may change, and the keys of those that they refer to."""
        changed = self._changed(app_label, state)
        models = {key: state.models[key] for key in changed}
        waiting = list(models.values())
        while waiting:
            model = waiting.pop()
            for key in _referred_to(model) - models.keys():
                models[key] = _keys_only(state.models[key])
                waiting.append(models[key])
        if any(_spans_tables(state.models[key], key in changed) for key in models):
            return state.clone()
        return ProjectState(models, state.real_apps)

    def _changed(self, app_label: str, state: ProjectState) -> set[Key]:
        step = self.step
        if isinstance(step, migrations.RenameModel):
            names = [step.old_name, step.new_name]
        else:
            names = [step.name if isinstance(step, ModelOperation) else step.model_name]
        keys = {(app_label, name.lower()) for name in names} & state.models.keys()
        for key in list(keys):
            field: Any = ()
            if isinstance(step, migrations.AlterField):
                field = (step.name, state.models[key].fields[step.name])
            elif not isinstance(step, migrations.RenameModel):
                continue
            # Foreign keys follow the table or the column that they refer to.
            keys |= {(m.app_label, m.name_lower) for m, *_ in get_references(state, key, field)}
        return keys


def _referred_to(model: ModelState) -> set[Key]:
    targets = [field.remote_field.model for field in model.fields.values() if field.remote_field]
    return {resolve_relation(to, model.app_label, model.name_lower) for to in targets}


def _spans_tables(model: ModelState, is_changed: bool) -> bool:
    """Tell whether a model needs more than keys of others: it inherits, or has a joining table."""
    inherits = any(isinstance(base, str) for base in model.bases)
    return inherits or (is_changed and any(field.many_to_many for field in model.fields.values()))


def _keys_only(model: ModelState) -> ModelState:
    fields = [(name, field) for name, field in model.fields.items() if field.unique]
    options = {name: model.options[name] for name in model.options.keys() & {"db_table"}}
    return ModelState(model.app_label, model.name, fields, options)
