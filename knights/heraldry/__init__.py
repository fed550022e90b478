"""Coats of arms: validation, descriptions, SVG rendering and random generation."""

from knights.heraldry.arms import PLAIN, Arms
from knights.heraldry.generator import generate
from knights.heraldry.svg import shield_svg

__all__ = ["PLAIN", "Arms", "generate", "shield_svg"]
