"""How much of the chronicle the room may see at a given moment.

The DM sees a pass as soon as it is ridden, but the room gets it beat by beat. Each beat is a cue
with a stored time, and a deed is held back from every public read until its last cue is due.
Nothing has to run for a cue to fall due, so a restart cannot lose or spoil one.
"""

from dataclasses import asdict, dataclass
from typing import Any, Self

MAX_CUES = 999
MAX_DELAY = 600
"""A cue further off than this many seconds means that the clock was put back."""


@dataclass(frozen=True, slots=True)
class Cue:
    at: float
    seconds: float
    deed: int
    shows: dict[str, Any] | None


@dataclass(frozen=True)
class Reveal:
    cues: tuple[Cue, ...]
    now: float

    @classmethod
    def load(cls, stored: list[dict[str, Any]], now: float) -> Self:
        cues = tuple(Cue(**cue) for cue in stored)
        if cues and cues[-1].at > now + MAX_DELAY:
            now = cues[-1].at + cues[-1].seconds
        return cls(cues, now)

    def stored(self) -> list[dict[str, Any]]:
        """The cues that still matter."""
        held = self.held
        return [asdict(c) for c in self.cues if c.deed in held or c.at + c.seconds > self.now]

    @property
    def held(self) -> frozenset[int]:
        return frozenset(cue.deed for cue in self.cues if cue.at > self.now)

    @property
    def showing(self) -> list[dict[str, Any]]:
        """What the room has been shown of the deed that is being revealed."""
        held = self.held
        return [c.shows for c in self.cues if c.deed in held and c.at <= self.now and c.shows]

    @property
    def yet_to_show(self) -> list[dict[str, Any]]:
        """Every beat of the deeds that are held, shown already or not."""
        held = self.held
        return [cue.shows for cue in self.cues if cue.deed in held and cue.shows]

    @property
    def passed(self) -> int:
        return sum(cue.at <= self.now for cue in self.cues)

    @property
    def next_due(self) -> float | None:
        return next((cue.at for cue in self.cues if cue.at > self.now), None)

    def then(self, deed: int, shows: list[tuple[dict[str, Any] | None, float]]) -> Self:
        """Queue a deed's beats, each with its seconds on the board, after those already queued."""
        at = max(self.now, self.cues[-1].at + self.cues[-1].seconds) if self.cues else self.now
        cues = list(self.cues)
        for shown, seconds in shows:
            cues.append(Cue(at, seconds, deed, shown))
            at += seconds
        if len(cues) > MAX_CUES or at > self.now + MAX_DELAY:
            return type(self)((), self.now)
        return type(self)(tuple(cues), self.now)

    def without(self, deed: int) -> Self:
        return type(self)(tuple(cue for cue in self.cues if cue.deed != deed), self.now)
