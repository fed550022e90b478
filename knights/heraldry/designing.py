"""Designing arms by touch. Every choice on offer is a whole coat, so none can be unlawful."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import product
from typing import Any

from knights.heraldry.arms import Arms
from knights.heraldry.parts import Band, Device, Field
from knights.heraldry.terms import Charge, Division, Ordinary, Placing, Tincture

# What a thing is repainted with when its ground changes under it, the boldest first.
_FAVOURITES = (
    Tincture.OR,
    Tincture.ARGENT,
    Tincture.GULES,
    Tincture.AZURE,
    Tincture.SABLE,
    Tincture.VERT,
)
_PLACINGS = {
    Placing.ONE: "One",
    Placing.THREE: "Three",
    Placing.ONE_ON: "One on the {}",
    Placing.THREE_ON: "Three on the {}",
}


class Layer(StrEnum):
    FIELD = auto()
    ORDINARY = auto()
    CHARGE = auto()


@dataclass(frozen=True)
class Choice:
    label: str
    arms: Arms | None
    """`None` where the rule of tincture forbids it."""
    tincture: Tincture | None = None


@dataclass(frozen=True)
class Palette:
    title: str
    choices: list[Choice]
    is_paint: bool = False

    @property
    def has_forbidden(self) -> bool:
        return any(choice.arms is None for choice in self.choices)


def palettes(arms: Arms, layer: Layer) -> list[Palette]:
    """What one layer could be changed to, each with the other layers mended to suit it."""
    return {Layer.FIELD: _fields, Layer.ORDINARY: _bands, Layer.CHARGE: _devices}[layer](arms)


def _fields(arms: Arms) -> list[Palette]:
    first, division, second = arms.field.first, arms.field.division, arms.field.second

    def on(*parts: Tincture, cut: Division | None = division) -> Arms:
        field = Field(parts[0], cut, parts[1]) if cut else Field(parts[0])
        return _mended(field, arms.band, arms.device)

    borne = {part.tincture for part in (arms.band, arms.device) if part}
    others = sorted(_FAVOURITES, key=lambda t: (t.is_light == first.is_light, t in borne))
    other = second or others[0]
    # Choosing the tincture that the other part has already makes the two change places.
    found = [_paints("Tincture", {t: on(t, first if t is other else other) for t in Tincture})]
    if second:
        seconds = {t: on(second if t is first else first, t) for t in Tincture}
        found.append(_paints("Second tincture", seconds))
    cuts = [Choice(_name(cut, "Plain"), on(first, other, cut=cut)) for cut in (None, *Division)]
    return [*found, Palette("Division", cuts)]


def _bands(arms: Arms) -> list[Palette]:
    field, band, device = arms.field, arms.band, arms.device
    tincture = band.tincture if band else _FAVOURITES[0]
    shapes = [
        Choice(_name(shape, "None"), _mended(field, shape and Band(shape, tincture), device))
        for shape in (None, *Ordinary)
    ]
    if not band:
        return [Palette("Ordinary", shapes)]
    coats = {t: _mended(field, replace(band, tincture=t), device) for t in _paints_for(field)}
    lawful = {t: c if c.band and c.band.tincture is t else None for t, c in coats.items()}
    return [_paints("Tincture", lawful), Palette("Ordinary", shapes)]


def _devices(arms: Arms) -> list[Palette]:
    field, band, device = arms.field, arms.band, arms.device
    start = device or Device(Placing.ONE, Charge.LION, _FAVOURITES[0])
    coats = {charge: _mended(field, band, replace(start, charge=charge)) for charge in Charge}
    charges = [Choice(_name(charge), coat) for charge, coat in coats.items() if coat.device]
    title = "Charge" if charges else "This ordinary leaves no room for a charge"
    found = [Palette(title, [Choice("None", Arms(field, band)), *charges])]
    if not device:
        return found
    placed = {p: _mended(field, band, replace(device, placing=p)) for p in Placing}
    placings = [
        Choice(_PLACINGS[placing].format(band and band.ordinary), coat)
        for placing, coat in placed.items()
        if coat.device and coat.device.placing is placing
    ]
    paints = {
        t: _lawful(field, band, replace(device, tincture=t))
        for t in _paints_for(field)
        if t is not Tincture.ERMINE
    }
    numbers = [Palette("How many", placings)] if len(placings) > 1 else []
    return [_paints("Tincture", paints), *numbers, *found]


def _paints_for(field: Field) -> list[Tincture | None]:
    return [*Tincture, None] if field.division else [*Tincture]


def _paints(title: str, coats: Mapping[Any, Arms | None]) -> Palette:
    choices = [Choice(_name(t, "Counterchanged"), coat, t) for t, coat in coats.items()]
    return Palette(title, choices, is_paint=True)


def _name(term: StrEnum | None, otherwise: str = "") -> str:
    words = term.replace("_", "-" if term is Charge.FLEUR_DE_LIS else " ") if term else otherwise
    return words.capitalize()


def _lawful(field: Field, band: Band | None, device: Device | None) -> Arms | None:
    with suppress(ValueError):
        return Arms(field, band, device)
    return None


def _mended(field: Field, band: Band | None, device: Device | None) -> Arms:
    """The nearest lawful coat: a thing is repainted if it must be, then moved, then left off."""
    if band:
        bands = (replace(band, tincture=t) for t in (band.tincture, *_FAVOURITES))
        band = next(other for other in bands if _lawful(field, other, None))
    if device:
        placings = sorted(Placing, key=lambda p: (p is not device.placing, p.is_on_ordinary))
        for placing, tincture in product(placings, (device.tincture, *_FAVOURITES)):
            if arms := _lawful(field, band, Device(placing, device.charge, tincture)):
                return arms
    return Arms(field, band)
