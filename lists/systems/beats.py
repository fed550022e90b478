"""A pass as it is told: a few beats, each a picture, its dice and a line for the herald.

Beats are stored with the pass and never recomputed. Their words hold `{red}` and `{blue}` in
place of names, so that they read rightly after a knight is renamed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

from tourney.engine.choices import Choice
from tourney.engine.prompts import Prompt, Side, Value


class Moment(StrEnum):
    READY = "ready"
    CHARGE = "charge"
    CLASH = "clash"
    AFTER = "after"


class Pose(StrEnum):
    SEATED = "seated"
    REELING = "reeling"
    FALLEN = "fallen"
    STUMBLED = "stumbled"
    VICTOR = "victor"


class Blow(StrEnum):
    NONE = "none"
    HIT = "hit"
    MISS = "miss"
    GLANCING = "glancing"
    PARRIED = "parried"


@dataclass(frozen=True, slots=True)
class Tally:
    """What a match has done to a rider so far. In Dragon 118 his score is his shivered lances."""

    wounds: int = 0
    wear: int = 0
    score: int = 0
    unhorsed: bool = False
    notes: dict[str, Any] = field(default_factory=dict, hash=False)
    """Whatever else his system must remember from pass to pass, as plain JSON."""


@dataclass(frozen=True, slots=True)
class Look:
    """One rider in a beat's picture."""

    tally: Tally = field(default_factory=Tally)
    pose: Pose = Pose.SEATED
    blow: Blow = Blow.NONE
    shivered: bool = False
    props: tuple[str, ...] = ()
    """More words for the picture, such as `bareheaded`."""


@dataclass(frozen=True, slots=True)
class Throw:
    """A die that has landed, and what came of it. `good` is from its thrower's point of view."""

    side: Side
    purpose: str
    label: str
    dice: str
    value: int
    target: int | None
    verdict: str
    good: bool | None
    working: str
    faces: tuple[int, ...] = ()
    under: bool = False

    @classmethod
    def of(
        cls, prompt: Prompt, value: Value, verdict: str, working: object, good: bool | None = None
    ) -> "Throw":
        assert not isinstance(prompt.asks, Choice)
        return cls(
            prompt.side, prompt.purpose, prompt.label, str(prompt.asks), prompt.asks.total(value),
            prompt.target.value if prompt.target else None, verdict, good, str(working),
            tuple(value) if prompt.faces else (), prompt.under,
        )  # fmt: skip

    @classmethod
    def against(cls, prompt: Prompt, value: Value, made: str, failed: str) -> "Throw":
        assert not isinstance(prompt.asks, Choice)
        good = prompt.is_made(prompt.asks.total(value))
        return cls.of(prompt, value, made if good else failed, prompt.target, good)


@dataclass(frozen=True, slots=True)
class Pick:
    """A choice, now that everyone may know it."""

    side: Side
    purpose: str
    label: str
    key: str
    chosen: str

    @classmethod
    def of(cls, prompt: Prompt, key: str) -> "Pick":
        assert prompt.choice
        return cls(prompt.side, prompt.purpose, prompt.label, key, prompt.choice[key].label)


@dataclass(frozen=True, slots=True)
class Beat:
    moment: Moment
    words: str
    looks: tuple[Look, ...]
    throws: tuple[Throw, ...] = ()
    picks: tuple[Pick, ...] = ()

    @property
    def tallies(self) -> list[Tally]:
        return [look.tally for look in self.looks]

    def told(self, names: Sequence[str]) -> str:
        return self.words.format(red=names[Side.RED], blue=names[Side.BLUE])


def named(side: Side) -> str:
    """Where that rider's name goes in a beat's words."""
    return "{" + side.colour + "}"


def one_or_both(sides: list[Side], one: str, both: str) -> list[str]:
    """A line for each of `sides`, with his name at `{}`; or a single line for the two."""
    return [both] if len(sides) == 2 else [one.format(named(side)) for side in sides]


def verdicts(throws: list[Throw], good: tuple[str, str], bad: tuple[str, str]) -> list[str]:
    return [
        *one_or_both([throw.side for throw in throws if throw.good], *good),
        *one_or_both([throw.side for throw in throws if not throw.good], *bad),
    ]


_BEATS = TypeAdapter(list[Beat])


def store_beats(beats: list[Beat]) -> list[dict[str, Any]]:
    stored: list[dict[str, Any]] = _BEATS.dump_python(beats, mode="json")
    return stored


def load_beats(stored: list[dict[str, Any]]) -> list[Beat]:
    return _BEATS.validate_python(stored)
