"""Renders a coat of arms as an SVG shield."""

from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files

from knights.heraldry.arms import Arms
from knights.heraldry.geometry import DIVISIONS, ORDINARIES, OUTLINE, Shape, Spot
from knights.heraldry.terms import Charge, Tincture

_INK = "#1c1410"
_ERMINE = (
    '<pattern id="ermine" x="2" y="4" width="24" height="38" patternUnits="userSpaceOnUse">'
    f'<path d="M0 0H24V38H0Z" fill="{Tincture.ERMINE.paint}"/>'
    f'<g id="tail" fill="{Tincture.SABLE.paint}">'
    '<path d="M6 6Q7 12 10 15L7.3 14.5 6 17.5 4.7 14.5 2 15Q5 12 6 6Z"/>'
    '<circle cx="6" cy="3" r="1.2"/><circle cx="3.8" cy="5.5" r="1.2"/>'
    '<circle cx="8.2" cy="5.5" r="1.2"/></g><use href="#tail" x="12" y="19"/></pattern>'
)
_SHEEN = (
    '<radialGradient id="sheen" cx=".3" cy=".18" r=".95">'
    '<stop stop-color="#fff" stop-opacity=".16"/>'
    '<stop offset=".5" stop-color="#888" stop-opacity="0"/>'
    '<stop offset="1" stop-opacity=".24"/></radialGradient>'
)
# The edge is a dark line inside a pale one, so that it shows on light and dark backgrounds.
_RIM = '<use href="#edge" stroke="#e9d9a8" stroke-width="3.6" stroke-linejoin="round"/>'
_FINISH = (
    f'<use href="#edge" fill="url(#sheen)" stroke="{_INK}" stroke-width="1.5"'
    ' stroke-linejoin="round"/>'
)


def shield_svg(arms: Arms) -> str:
    """Render a complete SVG document. Its ids are fixed, so use it as an image, not inline."""
    field = arms.field
    defs = [f'<path id="edge" d="{OUTLINE}"/>', _SHEEN]
    defs.append('<clipPath id="shield"><use href="#edge"/></clipPath>')
    layers = [f'<use href="#edge" fill="{_fill(field.first)}"/>']
    if Tincture.ERMINE in arms.code:
        defs.append(_ERMINE)
    if field.division and field.second:
        parted = _path(DIVISIONS[field.division])
        defs.append(f'<clipPath id="parted"><path d="{parted}" clip-rule="evenodd"/></clipPath>')
        layers.append(f'<path d="{parted}" fill="{_fill(field.second)}" fill-rule="evenodd"/>')
    if band := arms.band:
        layers.append(_layer(arms, band.tincture, partial(_ordinary, ORDINARIES[band.ordinary])))
    if device := arms.device:
        defs.append(f'<g id="charge">{_load_charge(device.charge)}</g>')
        layers.append(_layer(arms, device.tincture, partial(_charges, arms.spots)))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 120">'
        f"<title>{arms.blazon}</title><defs>{''.join(defs)}</defs>{_RIM}"
        f'<g clip-path="url(#shield)">{"".join(layers)}</g>{_FINISH}</svg>'
    )


def _layer(arms: Arms, tincture: Tincture | None, paint: Callable[[Tincture], str]) -> str:
    """Draw an ordinary or charge. If counterchanged, draw it once for each part of the field."""
    if tincture:
        return paint(tincture)
    first, second = arms.field.tinctures
    return f'{paint(second)}<g clip-path="url(#parted)">{paint(first)}</g>'


def _ordinary(shape: Shape, tincture: Tincture) -> str:
    return (
        f'<path d="{_path(shape)}" fill="{_fill(tincture)}" fill-rule="evenodd"'
        f' stroke="{_INK}" stroke-width=".7"/>'
    )


def _charges(spots: tuple[Spot, ...], tincture: Tincture) -> str:
    """Draw each charge stroked and then filled, so that overlapping parts share one outline."""
    lines = "#a9a294" if tincture is Tincture.SABLE else _INK
    return "".join(
        f'<g transform="translate({x:g} {y:g}) rotate({turn:g}) scale({size / 100:g})'
        ' translate(-50 -50)" stroke-linejoin="round" stroke-linecap="round">'
        f'<use href="#charge" stroke="{_INK}" stroke-width="{1 + 70 / size:.1f}"/>'
        f'<use href="#charge" fill="{tincture.paint}" color="{lines}"'
        f' stroke-width="{0.5 + 40 / size:.1f}"/></g>'
        for x, y, size, turn in spots
    )


def _fill(tincture: Tincture) -> str:
    return "url(#ermine)" if tincture is Tincture.ERMINE else tincture.paint


def _path(shape: Shape) -> str:
    return "".join("M" + " ".join(f"{x:g} {y:g}" for x, y in polygon) + "Z" for polygon in shape)


@cache
def _load_charge(charge: Charge) -> str:
    """Load the contents of a charge's SVG file: unfilled shapes, and lines in `currentColor`."""
    document = (files(__package__) / "charges" / f"{charge}.svg").read_text(encoding="utf-8")
    return " ".join(document[document.index(">") + 1 : document.rindex("<")].split())
