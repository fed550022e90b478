"""Calculates betting odds from public information: each knight's level and record.

`handicapping.py` measures what a level is worth in each rule system, and stores that in
`levels.json`. A quote is therefore cheap, and the same in every process.
"""

import json
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import log
from pathlib import Path
from typing import NamedTuple

LEVELS = (1, 4, 8, 12, 16)
LEVEL_WEIGHTS_FILE = Path(__file__).with_name("levels.json")
WIN_WEIGHT = log(1.1)


class Form(NamedTuple):
    level: int
    wins: int = 0
    losses: int = 0


class Odds(NamedTuple):
    """Fractional odds. At 3 to 2, a stake of 2 wins 3 and is also returned."""

    wins: int
    stake: int

    def __str__(self) -> str:
        return "evens" if self.wins == self.stake else f"{self.wins} to {self.stake}"

    @property
    def slug(self) -> str:
        return f"{self.wins}-{self.stake}"

    @property
    def min_stake(self) -> int:
        return -(-self.stake // self.wins)

    def winnings(self, stake: int) -> int:
        return stake * self.wins // self.stake


_LADDER = [Fraction(rung) for rung in ("1", "6/5", "3/2", "2", "5/2", "3", "4", "5", "7", "10")]


@cache
def level_weights() -> dict[str, list[float]]:
    """Load, for each system, the log odds that each of `LEVELS` beats the one before it."""
    found: dict[str, list[float]] = json.loads(LEVEL_WEIGHTS_FILE.read_text(encoding="utf-8"))
    return found


def strength(rules: str, knight: Form) -> float:
    """Rate a knight, in log odds. For a system missing from `levels.json`, only records count."""
    total = (knight.wins - knight.losses) * WIN_WEIGHT
    for (low, high), worth in zip(pairwise(LEVELS), level_weights().get(rules, ()), strict=False):
        total += worth * min(1, max(0, (knight.level - low) / (high - low)))
    return total


def quote(rules: str, red: Form, blue: Form) -> tuple[Odds, Odds]:
    """Return the odds on red and on blue. They are reciprocal, so backing both gains nothing."""
    lead = strength(rules, red) - strength(rules, blue)
    rung = min(_LADDER, key=lambda rung: abs(log(rung) - abs(lead)))
    long, short = Odds(rung.numerator, rung.denominator), Odds(rung.denominator, rung.numerator)
    return (short, long) if lead > 0 else (long, short)
