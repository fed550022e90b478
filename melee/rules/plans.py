"""All that an exchange depends on, besides the field and the dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from melee.rules.fighters import KnightId
from tourney.engine.schema import LenientEnum


class Kind(LenientEnum):
    ATTACK = "attack"
    AID = "aid"
    GUARD = "guard"
    RETIRE = "retire"
    RETURN = "return"
    YIELD = "yield"

    @property
    def has_a_target(self) -> bool:
        return self in (Kind.ATTACK, Kind.AID, Kind.GUARD)


@dataclass(frozen=True, slots=True)
class Order:
    knight: KnightId
    kind: Kind
    target: KnightId | None = None

    def text(self, names: Mapping[int, str]) -> str:
        return f"{self.kind} {names[self.target]}" if self.target else str(self.kind)


@dataclass(frozen=True, slots=True)
class Charge:
    """The joust's options and everyone's sheet, in the order of the fighters."""

    options: dict[str, Any]
    sheets: list[dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Plan:
    number: int
    rounds: int
    seed: int
    """The app's dice and choices follow from this, so a correction disturbs no others."""
    orders: tuple[Order, ...] = ()
    watched: tuple[KnightId, ...] = ()
    """The exchange stops early for these knights, so that their players can choose again."""
    by_hand: tuple[KnightId, ...] = ()
    """The exchange waits for the dice of these knights."""
    grants_mercy: bool = False
    """The Chevalier acts by his own judgement."""
    charge: Charge | None = None


def name_exchange(number: int) -> str:
    return f"exchange {number}" if number else "the charge"
