"""A match described in a JSON file, ridden with no database."""

from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from lists.rules.bout import Bout, Ridden
from lists.rules.combat import PASS_CAP, AnySystem, Bonus, Rider
from lists.rules.registry import DEFAULT_RULES, SYSTEMS
from tourney.core.rules.dice import ImpossibleRoll
from tourney.core.rules.names import Name
from tourney.core.rules.prompts import Answers, Prompt
from tourney.core.rules.schema import Schema, Whole, first_complaint, fold

T = TypeVar("T")
Two = Annotated[list[T], Field(min_length=2, max_length=2)]

MAX_PASSES = 1_000


class BadFile(ValueError):
    """Says which field is wrong, and why."""


class _Open(Schema):
    """The fields that are not named here belong to the rule system."""

    model_config = ConfigDict(extra="allow")

    @property
    def rest(self) -> dict[str, Any]:
        return self.model_extra or {}


class _Knight(_Open):
    name: Name
    bonuses: tuple[Bonus, ...] = ()
    always: dict[str, Any] = Field(default_factory=dict)


class _File(Schema):
    rules: str = DEFAULT_RULES
    options: dict[str, Any] | None = None
    knights: Two[_Knight]
    passes: Annotated[list[Two[_Open]], Field(max_length=MAX_PASSES)] | None = None
    expect: Any = None


@dataclass(frozen=True)
class Joust:
    names: list[str]
    passes: list[Ridden]
    end: Bout

    def as_json(self) -> dict[str, Any]:
        outcome = self.end.outcome
        winner = outcome.winner if outcome else None
        return {
            "over": outcome is not None,
            "winner": None if winner is None else self.names[winner],
            "reason": outcome and outcome.reason,
            "passes": [ridden.end for ridden in self.passes],
            "wounds": [toll.wounds for toll in self.end.tolls],
        }


def ride_file(data: object, rng: Random) -> Joust:
    file = _read(_File, data)
    system = SYSTEMS.get(fold(file.rules))
    if not system:
        raise BadFile(f"rules: {file.rules!r} is not one of {', '.join(SYSTEMS)}.")
    names = [knight.name for knight in file.knights]
    if names[0].casefold() == names[1].casefold():
        raise BadFile("knights[1].name: The two knights need different names.")
    riders = tuple(_rider(system, knight, side) for side, knight in enumerate(file.knights))
    bout = Bout(system, _read(system.options, file.options or {}, "options"), riders)
    given = file.passes or []
    for number, pair in enumerate(given):
        for side, dice in enumerate(pair):
            for purpose in dice.rest:
                _require_roll(system, purpose, f"passes[{number}][{side}].{purpose}")

    def answers_for(number: int) -> Answers:
        def answer(prompt: Prompt) -> int:
            value = given[number - 1][prompt.side].rest.get(prompt.purpose) if given else None
            if value is None:
                return prompt.dice.roll(rng)
            path = f"passes[{number - 1}][{prompt.side:d}].{prompt.purpose}"
            try:
                return prompt.dice.check(_read(Whole, value, path))
            except ImpossibleRoll as error:
                raise BadFile(f"{path}: {error}") from None

        return answer

    ridden = list(bout.ride_out(answers_for, PASS_CAP if file.passes is None else len(given)))
    return Joust(names, [one for one, _ in ridden], ridden[-1][1] if ridden else bout)


def _rider(system: AnySystem, knight: _Knight, side: int) -> Rider[Any]:
    for index, bonus in enumerate(knight.bonuses):
        _require_roll(system, bonus.roll, f"knights[{side}].bonuses[{index}].roll")
    return Rider(_read(system.sheet, knight.rest, "knights", side), bonuses=knight.bonuses)


def _require_roll(system: AnySystem, purpose: str, path: str) -> None:
    if purpose not in system.rolls:
        raise BadFile(f"{path}: The rolls of {system.key} are {', '.join(system.rolls)}.")


def _read(shape: Any, data: object, *within: str | int) -> Any:
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as error:
        raise BadFile(first_complaint(error, *within)) from None
