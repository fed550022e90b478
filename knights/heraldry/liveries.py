"""What two riders wear when they meet: their own colours, but never so as to look alike."""

from typing import NamedTuple

from knights.heraldry.arms import Arms
from knights.heraldry.terms import Tincture

# Colours that run together on a weak projector, or to an eye that confuses red and green.
_CONFUSED = (
    {Tincture.AZURE.paint, Tincture.PURPURE.paint},
    {Tincture.PURPURE.paint, Tincture.SABLE.paint},
    {Tincture.GULES.paint, Tincture.VERT.paint},
)


class Livery(NamedTuple):
    cloth: str
    trim: str


def liveries(red: Arms, blue: Arms) -> tuple[Livery, Livery]:
    """Each wears his colour trimmed with his metal. If they clash, one wears his inside out."""
    reds, blues = Livery(red.colour, red.metal), Livery(blue.colour, blue.metal)
    if red.colour != blue.colour and {red.colour, blue.colour} not in _CONFUSED:
        return reds, blues
    if red.field.first.is_light and not blue.field.first.is_light:
        return Livery(red.metal, red.colour), blues
    return reds, Livery(blue.metal, blue.colour)
