"""What the interpreter tells of a round: each step, with its picks or its casts."""

from dataclasses import dataclass

from lists.systems.house.schema import Choice, Option, Outcome, Roll
from lists.systems.house.standings import Standing
from tourney.engine.messages import LITERAL, Message
from tourney.engine.prompts import Prompt, Value
from tourney.engine.working import Working


@dataclass(frozen=True, slots=True)
class Picked:
    slot: int
    prompt: Prompt
    option: Option


@dataclass(slots=True)
class Cast:
    """One slot's roll and what came of it. A roll without dice has no prompt and no value."""

    slot: int
    prompt: Prompt | None
    value: Value | None
    natural: int
    """This is what the dice count as, before anything is added."""
    total: int
    working: Working
    """This shows how the total was reached. The number needed is in `prompt.target`."""
    margin: int
    is_success: bool | None
    outcome: Outcome
    points: int = 0
    damage: int = 0
    """This is all the damage that the outcome did, to either side."""


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    """This is the number of the round."""
    part: Choice | Roll
    standings: tuple[Standing, ...]
    picks: tuple[Picked, ...] = ()
    casts: tuple[Cast, ...] = ()

    @property
    def messages(self) -> list[Message]:
        """Return the herald's words. Word each with the names of `knight` (its slot) and `foe`."""
        said: list[tuple[int, tuple[str, ...], dict[str, int]]]
        said = [(pick.slot, pick.option.cries, {}) for pick in self.picks]
        for cast in self.casts:
            numbers = {"total": cast.total, "points": cast.points, "damage": cast.damage}
            said.append((cast.slot, cast.outcome.cries, numbers))
        return [
            Message(LITERAL, {"text": cries[(self.number + n) % len(cries)], "slot": n, **numbers})
            for n, cries, numbers in said
            if cries
        ]
