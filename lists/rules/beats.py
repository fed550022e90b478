"""A pass as it is told: a few beats, each a picture, its dice and a line for the herald.

Beats are stored with the pass and never recomputed. Their words hold `{red}` and `{blue}` in
place of names, so that they read rightly after a knight is renamed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic import TypeAdapter

from tourney.core.rules.prompts import Prompt, Side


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


@dataclass(frozen=True, slots=True)
class Tally:
    """What a match has done to a rider so far. In Dragon 118 his score is his shivered lances."""

    wounds: int = 0
    wear: int = 0
    score: int = 0
    unhorsed: bool = False


@dataclass(frozen=True, slots=True)
class Look:
    """One rider in a beat's picture."""

    tally: Tally = Tally()
    pose: Pose = Pose.SEATED
    blow: Blow = Blow.NONE
    shivered: bool = False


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

    @classmethod
    def against(cls, prompt: Prompt, value: int, made: str, failed: str) -> "Throw":
        assert prompt.target
        good = value >= prompt.target.value
        return cls(
            prompt.side, prompt.purpose, prompt.label, str(prompt.dice), value,
            prompt.target.value, made if good else failed, good, str(prompt.target),
        )  # fmt: skip

    @classmethod
    def of_damage(cls, prompt: Prompt, value: int, verdict: str, working: str) -> "Throw":
        return cls(
            prompt.side, prompt.purpose, prompt.label, str(prompt.dice), value,
            None, verdict, None, working,
        )  # fmt: skip


@dataclass(frozen=True, slots=True)
class Beat:
    moment: Moment
    words: str
    looks: tuple[Look, ...]
    throws: tuple[Throw, ...] = ()

    @property
    def tallies(self) -> list[Tally]:
        return [look.tally for look in self.looks]

    def told(self, names: Sequence[str]) -> str:
        return self.words.format(red=names[Side.RED], blue=names[Side.BLUE])


def at_their_ends(tallies: list[Tally]) -> Beat:
    """The picture before a pass has any beat of its own."""
    looks = tuple(Look(tally) for tally in tallies)
    return Beat(Moment.READY, "{red} and {blue} take their ends of the lists.", looks)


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
