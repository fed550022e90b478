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
    """What it would cost him, for the button to say before he taps it."""
    weight: float = 1
    """How strongly a cunning knight leans to it. It may tell of either sheet, so nobody sees it."""

    @property
    def parts(self) -> list[str]:
        return self.key.split(", ")


@dataclass(frozen=True, slots=True)
class Choice:
    """Only what is legal now is an option. It stands in a prompt wherever dice can."""

    options: tuple[Option, ...]
    is_secret: bool = False
    parts: tuple[str, ...] = ()
    """If several things are chosen at once, their names. A key then has commas between them."""

    def __getitem__(self, key: str) -> Option:
        return {option.key: option for option in self.options}[key]

    def roll(self, rng: Random) -> str:
        """What a knight whom nobody plays would do."""
        return rng.choices(self.options, [option.weight for option in self.options])[0].key

    def check(self, typed: object) -> str:
        for option in self.options:
            if fold(option.key) == fold(str(typed)):
                return option.key
        raise ImpossibleRoll(f"“{typed}” is not allowed now.")
