"""A number that remembers how it was reached, so that the DM can check it."""

from dataclasses import dataclass
from typing import Self


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def format_number(amount: int | str) -> str:
    """Format a number with a true minus sign."""
    return str(amount).replace("-", "−")


@dataclass(frozen=True, slots=True)
class Working:
    """A starting number with its reason, and each adjustment to it with its own."""

    start: int
    reason: str
    steps: tuple[tuple[int, str], ...] = ()

    def __str__(self) -> str:
        steps = [f"{signed(amount)} {reason}" for amount, reason in self.steps]
        if steps and not self.start and not self.reason:
            return ", ".join(steps)
        return ", ".join([f"{format_number(self.start)} {self.reason}".strip(), *steps])

    @property
    def value(self) -> int:
        value = self.start
        for amount, _ in self.steps:
            value += amount
        return value

    def plus(self, amount: int, reason: str) -> Self:
        if not amount:
            return self
        return type(self)(self.start, self.reason, (*self.steps, (amount, reason)))

    def minus(self, amount: int, reason: str) -> Self:
        return self.plus(-amount, reason)

    def at_least(self, low: int) -> Self:
        return self.plus(max(0, low - self.value), f"never under {low}")

    def held(self, low: int, high: int) -> Self:
        return self.at_least(low).minus(max(0, self.value - high), f"never over {high}")

    def overruled(self, value: int | None) -> Self:
        return self if value is None else self.plus(value - self.value, "by the DM's word")


NOTHING = Working(0, "")
