"""Perceptual hashes of coats of arms: the more bits differ, the easier two are to tell apart."""

from functools import cache, lru_cache
from math import hypot

from knights.heraldry.arms import Arms
from knights.heraldry.geometry import DIVISIONS, ORDINARIES, Spot, covers
from knights.heraldry.terms import Charge, Division, Ordinary, Tincture

# These sample points cover the shield, which narrows below the middle.
_POINTS = [
    (x, y) for y in range(9, 112, 11) for x in range(8, 96, 12) if abs(x - 50) < (118 - y) * 0.9
]
_ALL_POINTS = (1 << len(_POINTS)) - 1

# Tinctures that a weak projector confuses (the metals; azure, purpure and sable) share more bits.
_TINCTURE_BITS = {
    Tincture.OR: (0, 1, 2),
    Tincture.ARGENT: (0, 1, 3),
    Tincture.ERMINE: (0, 1, 3),
    Tincture.GULES: (4, 5),
    Tincture.VERT: (6, 7),
    Tincture.AZURE: (8, 9),
    Tincture.PURPURE: (8, 10),
    Tincture.SABLE: (8, 11),
}
_CHARGE_BIT = {charge: 12 + index for index, charge in enumerate(Charge)}


INDISTINGUISHABLE = 32
"""Arms closer than this differ only in small charges, or in one metal for another."""
SIMILAR = 80


def distance(one: Arms, other: Arms) -> int:
    return (likeness(one) ^ likeness(other)).bit_count()


@lru_cache(maxsize=4096)
def likeness(arms: Arms) -> int:
    field, band, device = arms.field, arms.band, arms.device
    second = _under_figure(field.division) if field.division else 0
    under_band = _under_figure(band.ordinary) if band else 0
    under_device = _under_spots(arms.spots)

    def painted(area: int, tincture: Tincture | None) -> int:
        if tincture:
            return sum(area << bit * len(_POINTS) for bit in _TINCTURE_BITS[tincture])
        return painted(area & second, field.first) | painted(area & ~second, field.tinctures[-1])

    bare = _ALL_POINTS & ~under_band & ~under_device
    bits = painted(bare & ~second, field.first) | painted(bare & second, field.tinctures[-1])
    if band:
        bits |= painted(under_band & ~under_device, band.tincture)
    if device:
        bits |= painted(under_device, device.tincture)
        bits |= under_device << _CHARGE_BIT[device.charge] * len(_POINTS)
    return bits


@cache
def _under_figure(figure: Division | Ordinary) -> int:
    shape = DIVISIONS[figure] if isinstance(figure, Division) else ORDINARIES[figure]
    return sum(covers(shape, x, y) << i for i, (x, y) in enumerate(_POINTS))


@cache
def _under_spots(spots: tuple[Spot, ...]) -> int:
    """Return the sample points under the charges, treating each as a disc of similar area."""
    return sum(
        any(hypot(x - spot.x, y - spot.y) < spot.size * 0.36 for spot in spots) << i
        for i, (x, y) in enumerate(_POINTS)
    )
