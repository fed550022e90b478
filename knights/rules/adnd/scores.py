"""Parses AD&D Strength and Dexterity scores, and looks up their modifiers."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import PlainSerializer, PlainValidator

from knights.rules.adnd.tables import DEXTERITY, STRENGTH, look_up

SCORE_PATTERN = re.compile(r"(\d{1,2})(?:\s*[/\\(\[:-]\s*(\d{1,3})\s*%?\s*[)\]]?)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Score:
    """A score such as `18/59`. The percentile is 1 to 100 (written `00`), or 0 for none."""

    whole: int
    percentile: int = 0

    def __str__(self) -> str:
        return f"{self.whole}/{self.percentile % 100:02}" if self.percentile else str(self.whole)

    @classmethod
    def parse(cls, typed: object) -> Self:
        if isinstance(typed, cls):
            return typed
        if not (found := SCORE_PATTERN.fullmatch(" ".join(str(typed).split()))):
            raise ValueError("Write a score as on the sheet: 16, 18/59 or 18/00.")
        whole, percentile = int(found[1]), found[2]
        if not 3 <= whole <= 25:
            raise ValueError("A score runs from 3 to 25.")
        if percentile is None:
            return cls(whole)
        if percentile == "0" or int(percentile) > 100:
            raise ValueError("A percentile runs from 01 to 99, then 00 for the top.")
        return cls(whole, int(percentile) or 100)


WrittenScore = Annotated[Score, PlainValidator(Score.parse), PlainSerializer(str, return_type=str)]


def _strength(score: Score) -> tuple[int, int]:
    # On any score but 18 the percentile is only a cavalier's training counter.
    return look_up(STRENGTH, score.whole * 1000 + (score.percentile if score.whole == 18 else 0))


def strength_to_hit(score: Score) -> int:
    return _strength(score)[0]


def strength_damage(score: Score) -> int:
    return _strength(score)[1]


def dexterity_reaction(score: Score) -> int:
    return look_up(DEXTERITY, score.whole)[0]


def dexterity_armour(score: Score) -> int:
    """Return what Dexterity adds to armour class. A negative number is a bonus."""
    return look_up(DEXTERITY, score.whole)[1]
