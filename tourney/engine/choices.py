"""A decision that the rules leave to a knight."""

from dataclasses import dataclass
from random import Random

from tourney.engine.dice import ImpossibleRoll
from tourney.engine.schema import fold


@dataclass(frozen=True, slots=True)
class Option:
    key: str
    label: str
    hint: str = ""
    warning: str = ""
    """The button shows this warning of what the option would cost the knight."""
    weight: float = 1
    """Non-player knights pick by this weight. It could leak either sheet, so it is never shown."""

    @property
    def parts(self) -> list[str]:
        return self.key.split(", ")


@dataclass(frozen=True, slots=True)
class Choice:
    """The options that are legal now. A prompt can ask for a choice in place of dice."""

    options: tuple[Option, ...]
    is_secret: bool = False
    parts: tuple[str, ...] = ()
    """These name the things that are chosen together, if any. Keys then join them with commas."""

    def __getitem__(self, key: str) -> Option:
        return {option.key: option for option in self.options}[key]

    def roll(self, rng: Random) -> str:
        """Pick an option at random by weight, as a non-player knight does."""
        return rng.choices(self.options, [option.weight for option in self.options])[0].key

    def check(self, typed: object) -> str:
        for option in self.options:
            if fold(option.key) == fold(str(typed)):
                return option.key
        raise ImpossibleRoll(f"“{typed}” is not allowed now.")
