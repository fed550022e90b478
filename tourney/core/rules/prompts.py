"""How rules ask for dice without knowing who rolls them.

A script is a generator. It yields a list of prompts when it needs dice, and is sent their values
in the same order; anything else that it yields is a beat, one thing that happened.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Generic, TypeAlias, TypeVar

from tourney.core.rules.dice import Dice
from tourney.core.rules.working import Working

BeatT = TypeVar("BeatT")
EndT = TypeVar("EndT")


class Side(IntEnum):
    RED = 0
    BLUE = 1

    @property
    def foe(self) -> "Side":
        return Side(1 - self)

    @property
    def colour(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Prompt:
    """One roll that a rider owes. Within a pass, its side and purpose identify it."""

    side: Side
    purpose: str
    label: str
    dice: Dice
    target: Working | None = None


Script: TypeAlias = Generator[list[Prompt] | BeatT, list[int], EndT]
Answers: TypeAlias = Callable[[Prompt], int | None]


@dataclass
class Played(Generic[BeatT, EndT]):
    """How far a script got: to its `end`, or to a `step` that lacks at least one value."""

    beats: list[BeatT] = field(default_factory=list)
    step: list[tuple[Prompt, int | None]] = field(default_factory=list)
    end: EndT | None = None

    @property
    def awaited(self) -> list[Prompt]:
        return [prompt for prompt, value in self.step if value is None]


def play(script: Script[BeatT, EndT], answers: Answers) -> Played[BeatT, EndT]:
    """Run a script until it ends, or until `answers` has no value for one of its prompts."""
    played: Played[BeatT, EndT] = Played()
    try:
        yielded = next(script)
        while True:
            if not isinstance(yielded, list):
                played.beats.append(yielded)
                yielded = next(script)
                continue
            step = [(prompt, answers(prompt)) for prompt in yielded]
            values = [value for _, value in step if value is not None]
            if len(values) < len(step):
                played.step = step
                return played
            yielded = script.send(values)
    except StopIteration as stop:
        played.end = stop.value
    return played
