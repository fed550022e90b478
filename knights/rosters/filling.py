"""Fills the gaps in a roster row's sheet from a generated knight of the same level."""

import re
from random import Random
from typing import Any

from knights.rules.sheet import MAX_LEVEL, Sheet

# These are shown even when they are 0 or "no", because a DM would assume otherwise.
ALWAYS_SHOWN = ("level", "shield")


def fill_sheet(kind: type[Sheet], name: str, given: dict[str, Any]) -> tuple[Sheet, list[str]]:
    """Return the whole sheet, and those of its fields that were made up.

    The same name and level always get the same figures, so a preview shows what will be stored.
    """
    typed = re.fullmatch(r"\+?\d{1,2}", str(given.get("level", kind.model_fields["level"].default)))
    stock = kind.stock(min(int(typed[0]), MAX_LEVEL) if typed else 1, Random(name))
    sheet = stock.with_changes(**given)
    if implied := {k: v for k, v in sheet.implied_values(given).items() if k not in given}:
        sheet = sheet.with_changes(**implied)
    return sheet, [
        key
        for key, value in sheet.stored().items()
        if key not in given and (value or key in ALWAYS_SHOWN)
    ]
