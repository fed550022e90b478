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
    from tourney.core.sight import Sight

P = ParamSpec("P")
T = TypeVar("T")

SHELVES = 2_048


@dataclass
class Shelf:
    kept: tuple[dict[str, Hashable], Any] | None = None
    """The stamp of each table that was read, and what was found. One tuple, for threads' sake."""


@lru_cache(maxsize=SHELVES)
def _shelf(*_: Hashable) -> Shelf:
    return Shelf()


def recalled(load: Callable[Concatenate["Sight", P], T]) -> Callable[Concatenate["Sight", P], T]:
    """For a loader that reads only through its sight. Callers share what is inside its result."""

    @wraps(load)
    def recall(sight: "Sight", /, *args: P.args, **kwargs: P.kwargs) -> T:
        if not sight.is_current:
            return load(sight, *args, **kwargs)
        shelf = _shelf(sight.tournament.pk, load, bool(sight.hidden), *args, *kwargs.items())
        kept = shelf.kept
        if not kept or any(sight.stamp(table) != stamp for table, stamp in kept[0].items()):
            with sight.noting_tables() as tables:
                found = load(sight, *args, **kwargs)
            kept = shelf.kept = {table: sight.stamp(table) for table in tables}, found
        sight.note_tables(kept[0])
        result: T = copy(kept[1])
        return result

    return recall
