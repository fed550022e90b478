"""Coordinates of the divisions, ordinaries and charges on a shield 100 wide and 120 tall."""

from typing import NamedTuple

from knights.heraldry.terms import Division, Ordinary, Placing

Polygon = tuple[tuple[float, float], ...]
Shape = tuple[Polygon, ...]
"""A shape's polygons follow the even-odd rule: where two overlap, they cancel."""

OUTLINE = "M3 3H97V50C97 84 76 106 50 117C24 106 3 84 3 50Z"


class Spot(NamedTuple):
    """A charge's position: its centre, the side of its square, and its rotation in degrees."""

    x: float
    y: float
    size: float
    turn: float = 0


def _polygon(points: str) -> Polygon:
    pairs = (point.split(",") for point in points.split())
    return tuple((float(x), float(y)) for x, y in pairs)


def _box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _slant(top: float, depth: float, fall: float) -> Polygon:
    """Build a stripe that starts at `top` on the left and drops by `fall` across the shield."""
    return (0, top), (100, top + fall), (100, top + fall + depth), (0, top + depth)


def _inside_the_bordure() -> Polygon:
    half = [(86.0, 14.0)]
    for step in range(21):
        t, u = step / 20, 1 - step / 20
        x = u**3 * 86 + 3 * u * u * t * 86 + 3 * u * t * t * 70 + t**3 * 50
        y = u**3 * 50 + 3 * u * u * t * 77 + 3 * u * t * t * 95 + t**3 * 105
        half.append((round(x, 1), round(y, 1)))
    return (*half, *((100 - x, y) for x, y in reversed(half)))


_QUARTERS = (_box(50, 0, 100, 120), _box(0, 54, 100, 120))
_FLANKS = (_polygon("0,0 100,108 100,0 0,108"),)

# Each shape is the part of the field that takes the second tincture.
DIVISIONS: dict[Division, Shape] = {
    Division.PER_PALE: (_box(50, 0, 100, 120),),
    Division.PER_FESS: (_box(0, 54, 100, 120),),
    Division.PER_BEND: (_polygon("0,0 100,108 100,120 0,120"),),
    Division.PER_CHEVRON: (_polygon("0,88 50,38 100,88 100,120 0,120"),),
    Division.PER_SALTIRE: _FLANKS,
    Division.QUARTERLY: _QUARTERS,
    Division.GYRONNY: _QUARTERS + _FLANKS,
    Division.BARRY: tuple(_box(0, y, 100, y + 19) for y in (22, 60, 98)),
    Division.PALY: tuple(_box(x, 0, x + 15.7, 120) for x in (18.6, 50, 81.4)),
    Division.BENDY: tuple(_slant(y, 28, 108) for y in (-56, 0, 56)),
    Division.CHEQUY: tuple(_box(x, 0, x + 18.8, 120) for x in (21.8, 59.4))
    + tuple(_box(0, y, 100, y + 19) for y in (22, 60, 98)),
    Division.LOZENGY: tuple(_slant(y, 45, 144) for y in (-114, -24, 66))
    + tuple(_slant(y, 45, -144) for y in (30, 120, 210)),
}

ORDINARIES: dict[Ordinary, Shape] = {
    Ordinary.CHIEF: (_box(0, 0, 100, 36),),
    Ordinary.FESS: (_box(0, 39, 100, 69),),
    Ordinary.PALE: (_box(33, 0, 67, 120),),
    Ordinary.BEND: (_slant(-22, 44, 108),),
    Ordinary.CHEVRON: (_polygon("0,78 50,30 100,78 100,106 50,58 0,106"),),
    Ordinary.CROSS: (
        _polygon("38,0 62,0 62,38 100,38 100,62 62,62 62,120 38,120 38,62 0,62 0,38 38,38"),
    ),
    Ordinary.SALTIRE: (
        _polygon("0,-16 50,38 100,-16 100,16 65,54 100,92 100,124 50,70 0,124 0,92 35,54 0,16"),
    ),
    Ordinary.PILE: (_polygon("13,0 87,0 50,108"),),
    Ordinary.PALL: (_polygon("0,-16 50,38 100,-16 100,16 61,58 61,120 39,120 39,58 0,16"),),
    Ordinary.BORDURE: (_box(0, 0, 100, 120), _inside_the_bordure()),
}


# A pairing that is missing here has no room on the shield, and is refused.
SPOTS: dict[tuple[Ordinary | None, Placing], tuple[Spot, ...]] = {
    (None, Placing.ONE): (Spot(50, 53, 83),),
    (None, Placing.THREE): (Spot(28, 29, 39), Spot(72, 29, 39), Spot(50, 78, 45)),
    (Ordinary.CHIEF, Placing.ONE): (Spot(50, 70, 59),),
    (Ordinary.CHIEF, Placing.THREE_ON): (Spot(21, 20, 26), Spot(50, 20, 26), Spot(79, 20, 26)),
    (Ordinary.FESS, Placing.THREE): (Spot(28, 21, 29), Spot(72, 21, 29), Spot(50, 89, 33)),
    (Ordinary.FESS, Placing.THREE_ON): (Spot(21, 54, 25), Spot(50, 54, 25), Spot(79, 54, 25)),
    (Ordinary.PALE, Placing.THREE_ON): (Spot(50, 23, 28), Spot(50, 55, 28), Spot(50, 87, 28)),
    (Ordinary.BEND, Placing.THREE_ON): (
        Spot(23, 25, 25, -43),
        Spot(47, 51, 25, -43),
        Spot(71, 77, 25, -43),
    ),
    (Ordinary.CHEVRON, Placing.THREE): (Spot(23, 24, 31), Spot(77, 24, 31), Spot(50, 88, 31)),
    (Ordinary.CROSS, Placing.ONE_ON): (Spot(50, 50, 27),),
    (Ordinary.SALTIRE, Placing.ONE_ON): (Spot(50, 54, 26),),
    (Ordinary.PILE, Placing.ONE_ON): (Spot(50, 27, 39),),
    (Ordinary.BORDURE, Placing.ONE): (Spot(50, 53, 64),),
    (Ordinary.BORDURE, Placing.THREE): (Spot(33, 34, 29), Spot(67, 34, 29), Spot(50, 73, 35)),
}


def covers(shape: Shape, x: float, y: float) -> bool:
    """Test whether a point is in the shape, by counting the edges that a ray from it crosses."""
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for polygon in shape
        for (x1, y1), (x2, y2) in zip(polygon, polygon[1:] + polygon[:1], strict=True)
    )
    return crossings % 2 == 1
