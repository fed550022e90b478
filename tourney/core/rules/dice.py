"""Dice expressions such as 2d4+1: rolling them, and checking what a person says they rolled."""

from dataclasses import dataclass
from random import Random


class ImpossibleRoll(ValueError):
    """The dice cannot show that number."""


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    plus: int = 0

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        if (self.count, self.sides, self.plus) == (1, 20, 0):
            return "d20"
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")

    @property
    def low(self) -> int:
        return self.count + self.plus

    @property
    def high(self) -> int:
        return self.count * self.sides + self.plus

    def roll(self, rng: Random) -> int:
        return sum(rng.randint(1, self.sides) for _ in range(self.count)) + self.plus

    def check(self, value: int) -> int:
        """Accept the value of the whole expression: 5 for a 2d4+1 that showed a 1 and a 3."""
        if not self.low <= value <= self.high:
            raise ImpossibleRoll(
                f"{self} gives {self.low} to {self.high}, so it cannot be {value}."
            )
        return value


D20 = Dice(1, 20)
