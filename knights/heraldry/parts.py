"""The three layers of a coat: the field, the ordinary laid on it, and the charges."""

from dataclasses import dataclass

from knights.heraldry.terms import Charge, Division, Ordinary, Placing, Tincture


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
    """An ordinary as it is borne. With no tincture of its own, it is counterchanged."""

    ordinary: Ordinary
    tincture: Tincture | None


@dataclass(frozen=True)
class Device:
    """A charge as it is borne. With no tincture of its own, it is counterchanged."""

    placing: Placing
    charge: Charge
    tincture: Tincture | None
