"""Coats of arms: their codes and blazons, their pictures, and new ones on demand."""

from knights.heraldry.arms import PLAIN, Arms
from knights.heraldry.granting import generate
from knights.heraldry.painting import shield_svg

__all__ = ["PLAIN", "Arms", "generate", "shield_svg"]
