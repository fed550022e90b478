"""Combines the reveal queues of a tournament's lists, each of which plays independently."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from tourney.core.log.reveal import Reveal


@dataclass(frozen=True)
class Reveals:
    idle: Reveal
    """This empty queue stands in for any list that has nothing to show."""
    busy: dict[int, Reveal]

    @classmethod
    def load(
        cls, stored: list[dict[str, Any]], now: float, paused: bool = False, by_hand: bool = False
    ) -> Self:
        by_list: dict[int, list[dict[str, Any]]] = {}
        for cue in map(dict, stored):
            by_list.setdefault(cue.pop("list", 1), []).append(cue)
        busy = {n: Reveal.load(cues, now, paused, by_hand) for n, cues in by_list.items()}
        return cls(Reveal.load([], now, paused, by_hand), busy)

    def stored(self) -> list[dict[str, Any]]:
        return [cue | {"list": n} for n, reveal in self.busy.items() for cue in reveal.stored()]

    def on(self, list_number: int) -> Reveal:
        """Return a list's queue. Events outside the lists, such as the melee, use the first."""
        return self.busy.get(list_number or 1, self.idle)

    def then(
        self, log_entry: int, list_number: int, shows: list[tuple[dict[str, Any] | None, float]]
    ) -> Self:
        reveal = self.on(list_number).then(log_entry, shows)
        return replace(self, busy=self.busy | {list_number or 1: reveal})

    def behind(self, log_entry: int, list_number: int, lists: int) -> Self:
        """Hold a log entry until its list has caught up.

        An entry that belongs to no list waits for every list, and every list waits for it, since
        the next entry on any of them may depend on it.
        """
        if not (self.on(list_number) if list_number else self).is_behind:
            return self
        numbers = [list_number] if list_number else {*range(1, lists + 1), *self.busy}
        queued = {number: self.on(number).then(log_entry, [(None, 0)]) for number in numbers}
        last = max(reveal.end for reveal in queued.values())
        return replace(self, busy=self.busy | {n: r.ending_at(last) for n, r in queued.items()})

    @property
    def held(self) -> frozenset[int]:
        return frozenset(log_entry for reveal in self.busy.values() for log_entry in reveal.held)

    @property
    def is_paused(self) -> bool:
        return self.idle.is_paused

    @property
    def is_behind(self) -> bool:
        return self.is_paused or bool(self.held)

    @property
    def showing(self) -> list[dict[str, Any]]:
        return [shown for reveal in self.busy.values() for shown in reveal.showing]

    @property
    def held_beats(self) -> list[dict[str, Any]]:
        return [shown for reveal in self.busy.values() for shown in reveal.held_beats]

    @property
    def scheduled_beats(self) -> list[dict[str, Any]]:
        return [shown for reveal in self.busy.values() for shown in reveal.scheduled_beats]

    @property
    def passed(self) -> int:
        return sum(reveal.passed for reveal in self.busy.values())

    @property
    def waiting(self) -> int:
        return sum(reveal.waiting for reveal in self.busy.values())

    @property
    def next_due(self) -> float | None:
        return min(filter(None, (reveal.next_due for reveal in self.busy.values())), default=None)

    def played(self) -> Self:
        return self._map(Reveal.played)

    def stopped(self) -> Self:
        return self._map(Reveal.stopped)

    def stepped(self) -> Self:
        return self._map(Reveal.stepped)

    def without(self, log_entry: int) -> Self:
        return self._map(lambda reveal: reveal.without(log_entry))

    def _map(self, change: Callable[[Reveal], Reveal]) -> Self:
        return replace(self, busy={n: change(reveal) for n, reveal in self.busy.items()})
