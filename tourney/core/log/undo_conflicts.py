"""Decides whether two log entries conflict for undo, from the rows that they wrote.

A row affects whatever its foreign keys lead to, which in the end is some knights or other
people. A row that is linked to nothing, such as a new day, affects everything.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable
from functools import cache

from django.apps import apps

from tourney.core.models import AppendOnlyModel, LogEntry, Tournament

EVERYTHING = "everybody"
Model = type[AppendOnlyModel]


def append_only_models() -> list[Model]:
    return [model for model in apps.get_models() if issubclass(model, AppendOnlyModel)]


@cache
def _foreign_keys(model: Model) -> dict[str, Model]:
    targets = {field.name: field.related_model for field in model._meta.fields}
    undoable = [other for other in append_only_models() if not other.IS_PERMANENT]
    return {name: to for name, to in targets.items() if to in undoable} | model.ALSO_AFFECTS


@cache
def _is_referenced(model: Model) -> bool:
    return any(model in _foreign_keys(other).values() for other in append_only_models())


class UndoConflicts:
    def __init__(self, tournament: Tournament, log_entries: Collection[LogEntry]) -> None:
        self.tournament = tournament
        self._rows: dict[Model, dict[int, set[tuple[Model, int]]]] = {}
        self._affected: dict[int, set[Hashable]] = {
            log_entry.pk: {("list", log_entry.list_number)} if log_entry.list_number else set()
            for log_entry in log_entries
        }
        for model in append_only_models():
            lists = [field.name for field in model._meta.fields if field.name == "list_number"]
            is_local = _foreign_keys(model) or _is_referenced(model) or lists
            written = model.with_undone.filter(log_entry__in=self._affected.keys())
            for log_entry, pk, *numbers in written.values_list("log_entry", "pk", *lists):
                if model.CONFLICTS_WITH_ALL or not is_local:
                    self._affected[log_entry].add(EVERYTHING)
                elif _foreign_keys(model) or not numbers:
                    self._affected[log_entry] |= self._reachable(model, pk)
                else:
                    self._affected[log_entry].add(("list", *numbers))

    def overlap(self, one: LogEntry, other: LogEntry) -> bool:
        these, those = self._affected[one.pk], self._affected[other.pk]
        return EVERYTHING in these | those or bool(these & those)

    def _reachable(self, model: Model, pk: int) -> set[Hashable]:
        if model not in self._rows:
            targets, self._rows[model] = _foreign_keys(model), defaultdict(set)
            rows = model.with_undone.filter(tournament=self.tournament)
            for row, *keys in rows.values_list("pk", *targets):
                self._rows[model][row].update(zip(targets.values(), keys, strict=True))
        found: set[Hashable] = {(model, pk)}
        return found.union(*(self._reachable(to, key) for to, key in self._rows[model][pk] if key))
