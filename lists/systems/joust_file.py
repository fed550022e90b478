"""A match described in a JSON file, ridden with no database."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from lists.systems.base import AnySystem, Bonus, Rider
from lists.systems.combat import Combat, Ridden
from lists.systems.registry import DEFAULT_RULES, SYSTEMS
from tourney.engine.choices import Choice
from tourney.engine.dice import Dice, ImpossibleRoll, Pool
from tourney.engine.names import Name, name_key
from tourney.engine.prompts import Answers, Prompt, Value
from tourney.engine.schema import Schema, Whole, first_complaint, fold

T = TypeVar("T")
Two = Annotated[list[T], Field(min_length=2, max_length=2)]

MAX_PASSES = 1_000
MAX_BONUSES = 50
MAX_ITEMS = 500
"""The limit on any other list, such as the faces of one roll."""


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
    bonuses: Annotated[tuple[Bonus, ...], Field(max_length=MAX_BONUSES)] = ()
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
    end: Combat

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


@dataclass(frozen=True)
class JoustFile:
    """A file that has been read and checked, but not ridden."""

    names: list[str]
    combat: Combat
    always: list[dict[str, Any]]
    """The choices that each knight makes in every pass."""
    passes: list[list[dict[str, Any]]] | None

    def answers(self, number: int, rng: Random) -> Answers:
        """From the file, or else from the dice and the knights' cunning."""

        def answer(prompt: Prompt) -> Value:
            given = self.passes[number - 1][prompt.side] if self.passes else {}
            where = f"passes[{number - 1}][{prompt.side:d}]"
            if not prompt.choice:
                return _rolled(prompt, given.get(prompt.purpose), rng, where)
            choice = prompt.choice
            for index, part in enumerate(choice.parts or [prompt.purpose]):
                if (key := given.get(part)) is not None:
                    choice = _narrowed(choice, index, key, f"{where}.{part}")
            return by_habit(replace(prompt, asks=choice), self.always[prompt.side]).roll(rng)

        return answer


def by_habit(prompt: Prompt, always: Mapping[str, Any]) -> Choice:
    """What is left to choose from. A habit gives way in a pass that forbids it."""
    choice = prompt.choice
    assert choice
    for index, part in enumerate(choice.parts or [prompt.purpose]):
        if (key := always.get(part)) is not None:
            with suppress(BadFile):
                choice = _narrowed(choice, index, key, "")
    return choice


def read_file(data: object) -> JoustFile:
    file = _read(_File, data)
    system = SYSTEMS.get(fold(file.rules))
    if not system:
        raise BadFile(f"rules: {file.rules!r} is not one of {', '.join(SYSTEMS)}.")
    names = [knight.name for knight in file.knights]
    if name_key(names[0]) == name_key(names[1]):
        raise BadFile("knights[1].name: The two knights need different names.")
    _require_short(file.options or {}, "options")
    riders = tuple(_rider(system, knight, side) for side, knight in enumerate(file.knights))
    combat = Combat(system, _read(system.options, file.options or {}, "options"), riders)
    always = [_read(_Open, knight.always).rest for knight in file.knights]
    for side, habits in enumerate(always):
        for purpose, key in habits.items():
            _require_choice(system, purpose, key, f"knights[{side}].always.{purpose}")
    for number, pair in enumerate(file.passes or []):
        for side, given in enumerate(pair):
            _require_short(given.rest, f"passes[{number}][{side}]")
            for purpose, value in given.rest.items():
                path = f"passes[{number}][{side}].{purpose}"
                if purpose in system.choices:
                    _require_choice(system, purpose, value, path)
                else:
                    _require_roll(system, purpose, path)
    passes = None if file.passes is None else [[g.rest for g in pair] for pair in file.passes]
    return JoustFile(names, combat, always, passes)


def ride_file(data: object, rng: Random) -> Joust:
    file = read_file(data)
    count = None if file.passes is None else len(file.passes)
    ridden = list(file.combat.ride_out(lambda number: file.answers(number, rng), count))
    return Joust(file.names, [one for one, _ in ridden], ridden[-1][1] if ridden else file.combat)


def _rolled(prompt: Prompt, given: object, rng: Random, where: str) -> Value:
    """A list gives single faces, used from the front; any that it lacks are rolled."""
    dice = prompt.asks
    assert not isinstance(dice, Choice)
    try:
        if given is None:
            return dice.roll(rng)
        if isinstance(dice, Dice) and not isinstance(given, list):
            return dice.check(_read(Whole, given, f"{where}.{prompt.purpose}"))
        pool = Pool(dice.count, dice.sides)
        if isinstance(given, str):
            return pool.check(given)
        front = (given if isinstance(given, list) else [given])[: pool.count]
        faces = pool.check(front + pool.roll(rng)[len(front) :])
        return faces if isinstance(dice, Pool) else sum(faces) + dice.plus
    except ImpossibleRoll as error:
        raise BadFile(f"{where}.{prompt.purpose}: {error}") from None


def _narrowed(choice: Choice, part: int, key: object, path: str) -> Choice:
    fitting = [o for o in choice.options if fold(o.parts[part]) == fold(str(key))]
    if not fitting:
        allowed = dict.fromkeys(option.parts[part] for option in choice.options)
        raise BadFile(f"{path}: {key!r} is not allowed here. Choose from {', '.join(allowed)}.")
    if not any(option.weight for option in fitting):
        fitting = [replace(option, weight=1) for option in fitting]
    return replace(choice, options=tuple(fitting))


def _rider(system: AnySystem, knight: _Knight, side: int) -> Rider[Any]:
    _require_short(knight.rest, f"knights[{side}]")
    for index, bonus in enumerate(knight.bonuses):
        _require_roll(system, bonus.roll, f"knights[{side}].bonuses[{index}].roll")
    return Rider(_read(system.sheet, knight.rest, "knights", side), bonuses=knight.bonuses)


def _require_short(fields: Mapping[str, object], path: str) -> None:
    for name, value in fields.items():
        if isinstance(value, list | dict) and len(value) > MAX_ITEMS:
            raise BadFile(f"{path}.{name}: Give at most {MAX_ITEMS:,}.")


def _require_roll(system: AnySystem, purpose: str, path: str) -> None:
    if purpose not in system.rolls:
        known = ", ".join([*system.rolls, *system.choices])
        raise BadFile(f"{path}: The rolls and choices of {system.key} are {known}.")


def _require_choice(system: AnySystem, purpose: str, key: object, path: str) -> None:
    if purpose not in system.choices:
        raise BadFile(
            f"{path}: The choices of {system.key} are {', '.join(system.choices) or 'none'}."
        )
    if key is not None and fold(str(key)) not in map(fold, system.choices[purpose]):
        raise BadFile(f"{path}: {key!r} is not one of {', '.join(system.choices[purpose])}.")


def _read(shape: Any, data: object, *within: str | int) -> Any:
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as error:
        raise BadFile(first_complaint(error, *within)) from None
