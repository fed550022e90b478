"""Finds the tables that hold a tournament's data, through Django's model registry."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import Field, Model, QuerySet

from tourney.backups.hidden_ids import FIELDS_NOT_EXPORTED, HIDDEN_IDS, NOT_EXPORTED, Renumber
from tourney.core.models import Tournament


@dataclass(frozen=True)
class Table:
    model: type[Model]
    lookup: str
    """This is the ORM lookup from one of the table's rows to its tournament."""

    @property
    def label(self) -> str:
        return self.model._meta.label

    @cached_property
    def fields(self) -> "dict[str, Field[Any, Any]]":
        """Return the exported fields. There is no id: a file numbers each table's rows from 1."""
        return {
            field.attname: field
            for field in self.model._meta.concrete_fields
            if not field.auto_created and str(field) not in FIELDS_NOT_EXPORTED
        }

    @cached_property
    def refers_to(self) -> set[str]:
        return {label for field in self.fields.values() for label in _targets(field)}

    def rows(self, tournament: Tournament) -> QuerySet[Model]:
        """Return the tournament's rows, including undone rows, which redo needs."""
        return self.model._base_manager.filter(**{self.lookup: tournament.pk}).order_by("pk")

    def renumbered(self, row: dict[str, Any], renumber: Renumber) -> dict[str, Any]:
        return {name: _renumbered(self.fields[name], row[name], renumber) for name in row}


def _target(field: "Field[Any, Any]") -> str:
    return field.related_model._meta.label if isinstance(field.related_model, type) else ""


def _targets(field: "Field[Any, Any]") -> Iterator[str]:
    if field.is_relation:
        yield _target(field)
    yield from (location.model for location in HIDDEN_IDS.get(str(field), ()))


def _renumbered(field: "Field[Any, Any]", value: Any, renumber: Renumber) -> Any:
    if field.is_relation and value is not None:
        return renumber(_target(field), value)
    for location in HIDDEN_IDS.get(str(field), ()):
        value = location.renumbered(value, renumber)
    return value


@cache
def tables() -> dict[str, Table]:
    """Return the tables by label, each after all the tables that it refers to."""
    found = {Tournament._meta.label: Table(Tournament, "pk")}
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    while further := {
        model._meta.label: Table(model, f"{field.name}__{found[_target(field)].lookup}")
        for model in models
        if model._meta.label not in found.keys() | NOT_EXPORTED
        for field in model._meta.concrete_fields
        if _target(field) in found and not field.null
    }:
        found |= further
    needs = {label: sorted(table.refers_to - {label}) for label, table in found.items()}
    return {label: found[label] for label in TopologicalSorter(needs).static_order()}
