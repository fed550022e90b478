"""Heraldic terms, and the layers of a coat of arms: field, ordinary (band) and charges (emblems).

The enums' values are stored in arms codes, so never rename one.
"""

from dataclasses import dataclass
from enum import StrEnum, auto


class Tincture(StrEnum):
    OR = auto()
    ARGENT = auto()
    ERMINE = auto()
    GULES = auto()
    AZURE = auto()
    VERT = auto()
    PURPURE = auto()
    SABLE = auto()

    @property
    def is_light(self) -> bool:
        """Tell whether this is a metal. Ermine is a fur, but counts because it is mostly white."""
        return self in (Tincture.OR, Tincture.ARGENT, Tincture.ERMINE)

    @property
    def paint(self) -> str:
        return _PAINTS[self]


_PAINTS = {
    Tincture.OR: "#f0bf3c",
    Tincture.ARGENT: "#f6f4ee",
    Tincture.ERMINE: "#f6f4ee",
    Tincture.GULES: "#c8232c",
    Tincture.AZURE: "#1f5cc4",
    Tincture.VERT: "#17803f",
    Tincture.PURPURE: "#822f96",
    Tincture.SABLE: "#222026",
}


class Division(StrEnum):
    PER_PALE = auto()
    PER_FESS = auto()
    PER_BEND = auto()
    PER_CHEVRON = auto()
    PER_SALTIRE = auto()
    QUARTERLY = auto()
    GYRONNY = auto()
    BARRY = auto()
    PALY = auto()
    BENDY = auto()
    CHEQUY = auto()
    LOZENGY = auto()


class Ordinary(StrEnum):
    CHIEF = auto()
    FESS = auto()
    PALE = auto()
    BEND = auto()
    CHEVRON = auto()
    CROSS = auto()
    SALTIRE = auto()
    PILE = auto()
    PALL = auto()
    BORDURE = auto()


class Charge(StrEnum):
    LION = auto()
    EAGLE = auto()
    WYVERN = auto()
    STAG = auto()
    BOAR = auto()
    MARTLET = auto()
    FLEUR_DE_LIS = auto()
    TOWER = auto()
    ROSE = auto()
    MULLET = auto()
    CRESCENT = auto()
    SUN = auto()
    SWORD = auto()
    AXE = auto()
    CROWN = auto()
    ESCALLOP = auto()
    OAK_LEAF = auto()
    KEY = auto()


class Placing(StrEnum):
    ONE = auto()
    THREE = auto()
    ONE_ON = auto()
    THREE_ON = auto()

    @property
    def is_single(self) -> bool:
        return self in (Placing.ONE, Placing.ONE_ON)

    @property
    def is_on_ordinary(self) -> bool:
        return self in (Placing.ONE_ON, Placing.THREE_ON)


@dataclass(frozen=True)
class Field:
    first: Tincture
    division: Division | None = None
    second: Tincture | None = None

    @property
    def tinctures(self) -> tuple[Tincture, ...]:
        return (self.first, self.second) if self.second else (self.first,)


@dataclass(frozen=True)
class Band:
    """An ordinary and its tincture. `None` means counterchanged: the field's two, swapped."""

    ordinary: Ordinary
    tincture: Tincture | None


@dataclass(frozen=True)
class Device:
    """A charge with its placing and tincture. A tincture of `None` means counterchanged."""

    placing: Placing
    charge: Charge
    tincture: Tincture | None
