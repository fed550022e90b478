"""Caches a selector's result for as long as the tables that it read are unchanged.

A die changes two tables of some forty, so the knights and matches need not be read again for each
die, board and phone. `Tournament.marks` says when each table last changed, to every process.
"""

from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from tourney.core.models import Tournament


class Scope(Protocol):
    """What the cache needs of a `ReadScope`, which itself uses the cache."""

    tournament: Tournament
    hidden: frozenset[int]

    @property
    def is_current(self) -> bool: ...
    def table_version(self, table: str) -> Hashable: ...
    def track_tables(self) -> AbstractContextManager[set[str]]: ...
    def add_tracked_tables(self, tables: Iterable[str]) -> None: ...


S = TypeVar("S", bound=Scope)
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
            with scope.track_tables() as tables:
                found = selector(scope, *args, **kwargs)
            value = entry.value = {table: scope.table_version(table) for table in tables}, found
        scope.add_tracked_tables(value[0])
        result: T = copy(value[1])
        return result

    return cached
