"""The timed queue that reveals one list's log entries to public screens, beat by beat.

The DM sees a pass as soon as it is ridden. For everyone else each beat is a cue with a stored
time, and a log entry is hidden from public reads until its last cue is due. Nothing has to run
for a cue to fall due, so a restart cannot lose one or show it early. A cue with no time waits
for the DM, and so do all that follow it.
"""

from dataclasses import asdict, dataclass, replace
from math import inf
from typing import Any, Self

MAX_CUES = 999
"""Past this many cues, a log entry still waits its turn but is shown without its beats."""
MAX_DELAY = 600
"""Beats that would take more than this many seconds to play are skipped."""
CLOCK_SLACK = 2
"""The clocks of two servers may differ by this many seconds."""


@dataclass(frozen=True, slots=True)
class Cue:
    at: float | None
    seconds: float
    log_entry: int
    shows: dict[str, Any] | None
    stored_at: float = 0

    def is_due(self, now: float) -> bool:
        return self.at is not None and self.at <= now

    @property
    def end(self) -> float:
        return inf if self.at is None else self.at + self.seconds


@dataclass(frozen=True)
class Reveal:
    cues: tuple[Cue, ...]
    now: float
    is_paused: bool = False
    """Every new cue waits for the DM."""
    is_by_hand: bool = False
    """Every new cue except a log entry's first waits for the DM."""

    @classmethod
    def load(
        cls, stored: list[dict[str, Any]], now: float, paused: bool = False, by_hand: bool = False
    ) -> Self:
        cues = tuple(Cue(**cue) for cue in stored)
        if any(cue.stored_at > now + CLOCK_SLACK for cue in cues):
            # The clock was put back, so the times mean nothing. Count those cues as shown.
            cues = tuple(c if c.at is None else replace(c, at=now, seconds=0) for c in cues)
        return cls(cues, now, paused, by_hand)

    def stored(self) -> list[dict[str, Any]]:
        """Serialise the cues that are held or still playing."""
        held = self.held
        kept = (cue for cue in self.cues if cue.log_entry in held or cue.end > self.now)
        return [asdict(cue) | {"stored_at": self.now} for cue in kept]

    @property
    def held(self) -> frozenset[int]:
        return frozenset(cue.log_entry for cue in self.cues if not cue.is_due(self.now))

    @property
    def is_behind(self) -> bool:
        """Check whether a new action by the DM must wait its turn."""
        return self.is_paused or bool(self.held)

    @property
    def showing(self) -> list[dict[str, Any]]:
        """Return the beats already shown of the log entries that are still held."""
        held = self.held
        return [
            c.shows for c in self.cues if c.log_entry in held and c.is_due(self.now) and c.shows
        ]

    @property
    def held_beats(self) -> list[dict[str, Any]]:
        """Return every beat of the held log entries, whether shown already or not."""
        held = self.held
        return [cue.shows for cue in self.cues if cue.log_entry in held and cue.shows]

    @property
    def scheduled_beats(self) -> list[dict[str, Any]]:
        """Return the beats of held log entries, except those that wait for the DM."""
        held = self.held
        return [c.shows for c in self.cues if c.log_entry in held and c.at is not None and c.shows]

    @property
    def passed(self) -> int:
        return sum(cue.is_due(self.now) for cue in self.cues)

    @property
    def waiting(self) -> int:
        return sum(cue.at is None for cue in self.cues)

    @property
    def next_due(self) -> float | None:
        return next((cue.at for cue in self.cues if not cue.is_due(self.now)), None)

    @property
    def end(self) -> float:
        return self.cues[-1].end if self.cues else self.now

    def ending_at(self, end: float) -> Self:
        last = [replace(cue, at=None if end == inf else end) for cue in self.cues[-1:]]
        return replace(self, cues=(*self.cues[:-1], *last))

    def then(self, log_entry: int, shows: list[tuple[dict[str, Any] | None, float]]) -> Self:
        """Queue a log entry's beats, each with its duration in seconds, after those queued."""
        cues = [Cue(None, seconds, log_entry, shown) for shown, seconds in shows]
        if len(self.cues) + len(cues) > MAX_CUES:
            cues = [Cue(None, 0, log_entry, None)]
        queued = replace(self, cues=(*self.cues, *cues))
        if self.is_paused or self.waiting:
            return queued
        return queued.played(1 if self.is_by_hand else None)

    def played(self, limit: int | None = None) -> Self:
        """Schedule the cues that wait for the DM, or only the first `limit` of them."""
        cues = [cue for cue in self.cues if cue.at is not None]
        waiting = self.cues[len(cues) :]
        at = max(self.now, cues[-1].end) if cues else self.now
        for cue in waiting[:limit]:
            cues.append(replace(cue, at=at))
            at += cue.seconds
        if limit is None and (at > self.now + MAX_DELAY or len(cues) > MAX_CUES):
            return replace(self, cues=())
        return replace(self, cues=(*cues, *self.cues[len(cues) :]))

    def stopped(self) -> Self:
        """Make every cue that has not been shown wait for the DM."""
        cues = (cue if cue.is_due(self.now) else replace(cue, at=None) for cue in self.cues)
        return replace(self, cues=tuple(cues))

    def stepped(self) -> Self:
        """Show one more cue now, and let the rest wait."""
        cues, shown = list(self.stopped().cues), self.passed
        cues[shown : shown + 1] = [replace(cue, at=self.now) for cue in cues[shown : shown + 1]]
        return replace(self, cues=tuple(cues))

    def without(self, log_entry: int) -> Self:
        return replace(self, cues=tuple(cue for cue in self.cues if cue.log_entry != log_entry))
