"""Coats of arms: validation, descriptions, SVG rendering and random generation."""

from knights.heraldry.arms import PLAIN, Arms
from knights.heraldry.granting import generate
from knights.heraldry.painting import shield_svg

__all__ = ["PLAIN", "Arms", "generate", "shield_svg"]
