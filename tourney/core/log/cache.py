"""Remembering what a loader found, for as long as the tables that it read are unchanged.

A die changes two tables of some forty, so the knights and matches need not be read again for each
die, board and phone. `Tournament.marks` says when each table last changed, to every process.
"""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from tourney.core.log.scope import ReadScope

P = ParamSpec("P")
T = TypeVar("T")

MAX_ENTRIES = 2_048


@dataclass
class CacheEntry:
    kept: tuple[dict[str, Hashable], Any] | None = None
    """The stamp of each table that was read, and what was found. One tuple, for threads' sake."""


@lru_cache(maxsize=MAX_ENTRIES)
def _entry(*_: Hashable) -> CacheEntry:
    return CacheEntry()


def cached_selector(
    load: Callable[Concatenate["ReadScope", P], T],
) -> Callable[Concatenate["ReadScope", P], T]:
    """For a loader that reads only through its sight. Callers share what is inside its result."""

    @wraps(load)
    def recall(scope: "ReadScope", /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not scope.is_current:
            return load(scope, *args, **kwargs)
        shelf = _entry(scope.tournament.pk, load, bool(scope.hidden), *args, *kwargs.items())
        kept = shelf.kept
        if not kept or any(scope.stamp(table) != stamp for table, stamp in kept[0].items()):
            with scope.noting_tables() as tables:
                found = load(scope, *args, **kwargs)
            kept = shelf.kept = {table: scope.stamp(table) for table in tables}, found
        scope.note_tables(kept[0])
        result: T = copy(kept[1])
        return result

    return recall
