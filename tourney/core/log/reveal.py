"""The timed queue that reveals log entries to public screens, one cue after another.

The DM sees a pass as soon as it is ridden. For everyone else each cue is a step with a stored
time, and a log entry is hidden from public reads until its last step is due. Nothing has to run
for a step to fall due, so a restart cannot lose one or show it early. A step with no time waits
for the DM, and so do all that follow it. Each list's steps play independently of the others.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any, Self, TypeVar

from tourney.core.log.cues import KINDS, Cue, load_cue

CueT = TypeVar("CueT", bound=Cue)

MAX_STEPS = 999
"""Past this many steps on a list, a log entry still waits its turn but has no cues."""
MAX_DELAY = 600
"""Steps that would take more than this many seconds to play are skipped."""
CLOCK_SLACK = 2
"""The clocks of two servers may differ by this many seconds."""


@dataclass(frozen=True)
class Step:
    at: float | None
    seconds: float
    log_entry: int
    list_number: int
    cue: dict[str, Any] | None
    stored_at: float = 0

    def is_due(self, now: float) -> bool:
        return self.at is not None and self.at <= now

    @property
    def end(self) -> float:
        return inf if self.at is None else self.at + self.seconds


@dataclass(frozen=True)
class Reveal:
    steps: tuple[Step, ...]
    now: float
    is_paused: bool = False
    """Every new step waits for the DM."""
    is_by_hand: bool = False
    """Every new step except a log entry's first waits for the DM."""

    @classmethod
    def load(
        cls, stored: list[dict[str, Any]], now: float, paused: bool = False, by_hand: bool = False
    ) -> Self:
        steps = tuple(Step(**step) for step in stored)
        if any(step.stored_at > now + CLOCK_SLACK for step in steps):
            # The clock was put back, so the times mean nothing. Count those steps as shown.
            steps = tuple(s if s.at is None else replace(s, at=now, seconds=0) for s in steps)
        return cls(steps, now, paused, by_hand)

    def stored(self) -> list[dict[str, Any]]:
        kept = (step for step in self.steps if step.log_entry in self.held or step.end > self.now)
        return [vars(step) | {"stored_at": self.now} for step in kept]

    def on(self, list_number: int) -> Self:
        """Narrow the queue to one list. Events outside the lists use the first."""
        number = list_number or 1
        return replace(self, steps=tuple(s for s in self.steps if s.list_number == number))

    @cached_property
    def held(self) -> frozenset[int]:
        return frozenset(step.log_entry for step in self.steps if not step.is_due(self.now))

    @property
    def begun(self) -> set[int]:
        """Return the log entries that have shown at least one cue."""
        return {step.log_entry for step in self.steps if step.cue and step.is_due(self.now)}

    def held_cues(self, kind: type[CueT]) -> list[CueT]:
        """Return the held log entries' cues of one kind, whether shown already or not."""
        return self._cues(kind, self.steps)

    def scheduled(self, kind: type[CueT]) -> list[CueT]:
        """Return the held cues, except those that wait for the DM."""
        return self._cues(kind, (step for step in self.steps if step.at is not None))

    def showing(self, kind: type[CueT]) -> list[CueT]:
        """Return the held cues that have been shown. Public screens may read only these."""
        return self._cues(kind, (step for step in self.steps if step.is_due(self.now)))

    def _cues(self, kind: type[CueT], steps: Iterable[Step]) -> list[CueT]:
        held = (step.cue for step in steps if step.cue and step.log_entry in self.held)
        return [load_cue(cue) for cue in held if issubclass(KINDS[cue["kind"]], kind)]

    @property
    def passed(self) -> int:
        return sum(step.is_due(self.now) for step in self.steps)

    @property
    def waiting(self) -> int:
        return sum(step.at is None for step in self.steps)

    @property
    def next_due(self) -> float | None:
        return min((step.at for step in self.steps if step.at and step.at > self.now), default=None)

    def then(
        self, log_entry: int, list_number: int, cues: Sequence[tuple[Cue | None, float]]
    ) -> Self:
        """Queue a log entry's cues, each with its duration in seconds, after those on its list."""
        number, queue = list_number or 1, self.on(list_number)
        if len(queue.steps) + len(cues) > MAX_STEPS:
            cues = [(None, 0)]
        new = (Step(None, s, log_entry, number, cue.stored() if cue else None) for cue, s in cues)
        steps = [*queue.steps, *new]
        if not (self.is_paused or queue.waiting):
            steps = self._played(steps, 1 if self.is_by_hand else None)
        steps += [step for step in self.steps if step.list_number != number]
        return replace(self, steps=tuple(sorted(steps, key=lambda step: step.list_number)))

    def behind(self, log_entry: int, list_number: int, lists: int) -> Self:
        """Hold a log entry until its list has caught up.

        An entry that belongs to no list waits for every list, and every list waits for it, since
        the next entry on any of them may depend on it.
        """
        if not (self.is_paused or (self.on(list_number) if list_number else self).held):
            return self
        queued = self
        for number in [list_number] if list_number else {*range(1, lists + 1), *self._busy_lists}:
            queued = queued.then(log_entry, number, [(None, 0)])
        end = max((step.end for step in queued.steps if step.log_entry == log_entry), default=inf)
        at = None if end == inf else end
        steps = (replace(s, at=at) if s.log_entry == log_entry else s for s in queued.steps)
        return replace(self, steps=tuple(steps))

    def lag(self, list_number: int, log_entries: Collection[int]) -> float:
        """Return the seconds that a list would stand idle until those entries have been shown."""
        free = max([self.now, *(step.end for step in self.on(list_number).steps)])
        times = (step.at for step in self.steps if step.at and step.log_entry in log_entries)
        return max([0, *(at - free for at in times)])

    def played(self) -> Self:
        return self._on_each_list(self._played)

    def stopped(self) -> Self:
        steps = (step if step.is_due(self.now) else replace(step, at=None) for step in self.steps)
        return replace(self, steps=tuple(steps))

    def stepped(self) -> Self:
        """Show one more step on each list now, and let the rest wait."""

        def show_next(steps: list[Step]) -> list[Step]:
            shown = sum(step.is_due(self.now) for step in steps)
            return [replace(s, at=self.now) if n == shown else s for n, s in enumerate(steps)]

        return self.stopped()._on_each_list(show_next)

    def without(self, log_entry: int) -> Self:
        return replace(self, steps=tuple(s for s in self.steps if s.log_entry != log_entry))

    @property
    def _busy_lists(self) -> list[int]:
        return sorted({step.list_number for step in self.steps})

    def _on_each_list(self, change: Callable[[list[Step]], list[Step]]) -> Self:
        queues = (change(list(self.on(number).steps)) for number in self._busy_lists)
        return replace(self, steps=tuple(step for queue in queues for step in queue))

    def _played(self, steps: list[Step], limit: int | None = None) -> list[Step]:
        """Schedule one list's waiting steps, or only the first `limit` of them."""
        timed = [step for step in steps if step.at is not None]
        at = max(self.now, timed[-1].end) if timed else self.now
        for step in steps[len(timed) :][:limit]:
            timed.append(replace(step, at=at))
            at += step.seconds
        if limit is None and (at > self.now + MAX_DELAY or len(timed) > MAX_STEPS):
            return []
        return timed + steps[len(timed) :]
