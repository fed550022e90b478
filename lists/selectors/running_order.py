"""Reads the order in which a list's booked matches are to be ridden."""

from dataclasses import dataclass

from lists.models import QueuePlace, RunningOrder
from tourney.core.log.cache import cached_selector
from tourney.core.log.scope import ReadScope


@dataclass(frozen=True)
class QueueOrder:
    id: int | None
    places: dict[int, int]
    drawn: set[int]
    """These matches were placed by a draw, and may be sorted again until the DM moves any match."""


@cached_selector
def running_order(scope: ReadScope, list_number: int) -> QueueOrder:
    if not (order := scope.rows(RunningOrder).filter(list_number=list_number).last()):
        return QueueOrder(None, {}, set())
    rows = scope.within(QueuePlace.objects.filter(order=order))
    matches: list[int] = []
    drawn: set[int] = set()
    for match, before, is_drawn, log_entry in rows.values_list(
        "match", "before", "is_drawn", "log_entry"
    ):
        if log_entry != order.log_entry_id:
            drawn.clear()
        elif is_drawn:
            drawn.add(match)
        if match in matches:
            matches.remove(match)
        matches.insert(matches.index(before) if before else len(matches), match)
    return QueueOrder(order.pk, {match: place for place, match in enumerate(matches)}, drawn)
