"""Chooses the colours that two opposing riders wear, so that they never look alike."""

from typing import NamedTuple

from knights.heraldry.arms import Arms
from knights.heraldry.terms import Tincture

# These pairs look alike on a weak projector, or to someone with red-green colour blindness.
_CONFUSABLE_COLOURS = (
    {Tincture.AZURE.paint, Tincture.PURPURE.paint},
    {Tincture.PURPURE.paint, Tincture.SABLE.paint},
    {Tincture.GULES.paint, Tincture.VERT.paint},
)


class Livery(NamedTuple):
    cloth: str
    trim: str


def liveries(red: Arms, blue: Arms) -> tuple[Livery, Livery]:
    """Dress each rider in dark cloth with light trim. If the cloths look alike, reverse one."""
    reds, blues = Livery(red.colour, red.metal), Livery(blue.colour, blue.metal)
    if red.colour != blue.colour and {red.colour, blue.colour} not in _CONFUSABLE_COLOURS:
        return reds, blues
    if red.field.first.is_light and not blue.field.first.is_light:
        return Livery(red.metal, red.colour), blues
    return reds, Livery(blue.metal, blue.colour)
