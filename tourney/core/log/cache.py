"""Caches a selector's result for as long as the tables that it read are unchanged.

A die changes two tables of some forty, so the knights and matches need not be read again for each
die, board and phone. `Tournament.marks` says when each table last changed, to every process.
"""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from tourney.core.models import Day, SettingsRevision, Tournament

PINNED_TABLES = (SettingsRevision._meta.label, Day._meta.label)
"""A scope reads these tables once, and keeps the rows."""


class CachingScope:
    """The base of `ReadScope`, which notes the tables that are read and knows their versions."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.hidden: frozenset[int] = frozenset()
        self.tables_read: set[str] = set()
        self._marks = list(map(tournament.mark, PINNED_TABLES))

    @property
    def is_current(self) -> bool:
        """Check that the tournament's cache marks describe what this scope reads."""
        marks = list(map(self.tournament.mark, PINNED_TABLES))
        return self.tournament.is_current and self._marks == marks

    def table_version(self, table: str) -> Hashable:
        """Return a value that changes whenever this scope's rows of the table do."""
        token, latest_entry = self.tournament.mark(table)
        return token, frozenset(log_entry for log_entry in self.hidden if log_entry <= latest_entry)


S = TypeVar("S", bound=CachingScope)
P = ParamSpec("P")
T = TypeVar("T")

MAX_ENTRIES = 2_048


@dataclass
class CacheEntry:
    value: tuple[dict[str, Hashable], Any] | None = None
    """This holds each table's version and the result, in one tuple so that updates are atomic."""


@lru_cache(maxsize=MAX_ENTRIES)
def _entry(*_: Hashable) -> CacheEntry:
    return CacheEntry()


def cached_selector(selector: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Cache a selector that reads only through its scope. Callers get shallow copies."""

    @wraps(selector)
    def cached(scope: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not scope.is_current:
            return selector(scope, *args, **kwargs)
        entry = _entry(scope.tournament.pk, selector, bool(scope.hidden), *args, *kwargs.items())
        value = entry.value
        if not value or any(
            scope.table_version(table) != version for table, version in value[0].items()
        ):
            tables = set(PINNED_TABLES)
            outer, scope.tables_read = scope.tables_read, tables
            try:
                found = selector(scope, *args, **kwargs)
            finally:
                scope.tables_read = outer
            value = entry.value = {table: scope.table_version(table) for table in tables}, found
        scope.tables_read.update(value[0])
        result: T = copy(value[1])
        return result

    return cached
