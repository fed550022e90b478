"""Stores the melee's values as JSON that holds no ids, so that an exported copy still reads."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import TypeAdapter

from melee.rules.events import Event
from melee.rules.field import Field
from melee.rules.moves import Move
from melee.rules.rounds import DieKey, Strike

T = TypeVar("T")

FIELD = TypeAdapter(Field)
MOVE: TypeAdapter[Move] = TypeAdapter(Move)
EVENTS = TypeAdapter(list[Event])
STRIKES = TypeAdapter(list[Strike])
DICE = TypeAdapter(list[tuple[DieKey, Any]])


class Codec:
    """Names knights by their positions, from 1. Nobody joins a melee that has begun."""

    def __init__(self, knights: Iterable[int]) -> None:
        self._knights = dict(enumerate(sorted(knights), start=1))
        self._positions = {knight: position for position, knight in self._knights.items()}

    def dump(self, adapter: TypeAdapter[T], value: T) -> Any:
        return adapter.dump_python(value, mode="json", context=self._positions)

    def load(self, adapter: TypeAdapter[T], stored: Any) -> T:
        return adapter.validate_python(stored, context=self._knights)
