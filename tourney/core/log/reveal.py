"""How much of the chronicle the room may see at a given moment.

The DM sees a pass as soon as it is ridden, but the room gets it beat by beat. Each beat is a cue
with a stored time, and a deed is held back from every public read until its last cue is due.
Nothing has to run for a cue to fall due, so a restart cannot lose or spoil one. A cue with no
time waits for the DM, and so do all that follow it.
"""

from dataclasses import asdict, dataclass, replace
from math import inf
from typing import Any, Self

MAX_CUES = 999
"""Once this many cues are queued, a deed still waits its turn but is shown without its beats."""
MAX_DELAY = 600
"""Beats that would take more than this many seconds to play are skipped."""
CLOCK_SLACK = 2
"""By this many seconds the clocks of two servers may differ."""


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
    """Every new cue but a deed's first waits for him."""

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
        """The cues that still matter."""
        held = self.held
        kept = (cue for cue in self.cues if cue.log_entry in held or cue.end > self.now)
        return [asdict(cue) | {"stored_at": self.now} for cue in kept]

    @property
    def held(self) -> frozenset[int]:
        return frozenset(cue.log_entry for cue in self.cues if not cue.is_due(self.now))

    @property
    def is_behind(self) -> bool:
        """Whatever the DM does now must wait its turn."""
        return self.is_paused or bool(self.held)

    @property
    def showing(self) -> list[dict[str, Any]]:
        """What the room has been shown of the deed that is being revealed."""
        held = self.held
        return [
            c.shows for c in self.cues if c.log_entry in held and c.is_due(self.now) and c.shows
        ]

    @property
    def yet_to_show(self) -> list[dict[str, Any]]:
        """Every beat of the deeds that are held, shown already or not."""
        held = self.held
        return [cue.shows for cue in self.cues if cue.log_entry in held and cue.shows]

    @property
    def under_way(self) -> list[dict[str, Any]]:
        """The beats of held deeds, without those that wait for the DM."""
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
        """Put off the last cue."""
        last = [replace(cue, at=None if end == inf else end) for cue in self.cues[-1:]]
        return replace(self, cues=(*self.cues[:-1], *last))

    def then(self, log_entry: int, shows: list[tuple[dict[str, Any] | None, float]]) -> Self:
        """Queue a deed's beats, each with its seconds on the board, after those already queued."""
        cues = [Cue(None, seconds, log_entry, shown) for shown, seconds in shows]
        if len(self.cues) + len(cues) > MAX_CUES:
            cues = [Cue(None, 0, log_entry, None)]
        queued = replace(self, cues=(*self.cues, *cues))
        if self.is_paused or self.waiting:
            return queued
        return queued.played(1 if self.is_by_hand else None)

    def played(self, most: int | None = None) -> Self:
        """Give their times to the cues that wait, or to the first few."""
        cues = [cue for cue in self.cues if cue.at is not None]
        waiting = self.cues[len(cues) :]
        at = max(self.now, cues[-1].end) if cues else self.now
        for cue in waiting[:most]:
            cues.append(replace(cue, at=at))
            at += cue.seconds
        if most is None and (at > self.now + MAX_DELAY or len(cues) > MAX_CUES):
            return replace(self, cues=())
        return replace(self, cues=(*cues, *self.cues[len(cues) :]))

    def stopped(self) -> Self:
        """Whatever has not been shown now waits for the DM."""
        cues = (cue if cue.is_due(self.now) else replace(cue, at=None) for cue in self.cues)
        return replace(self, cues=tuple(cues))

    def stepped(self) -> Self:
        """Show one more cue now, and let the rest wait."""
        cues, shown = list(self.stopped().cues), self.passed
        cues[shown : shown + 1] = [replace(cue, at=self.now) for cue in cues[shown : shown + 1]]
        return replace(self, cues=tuple(cues))

    def without(self, log_entry: int) -> Self:
        return replace(self, cues=tuple(cue for cue in self.cues if cue.log_entry != log_entry))
