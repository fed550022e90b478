"""CSV that a spreadsheet opens as it was meant: in the right alphabet, and with text as text."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

# What would be run as a formula, or turned into a number or a date.
NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+@-].*|\d[\d\s.,:/%Ee+-]*", re.DOTALL)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Excel takes a file for UTF-8 only if it begins with the byte order mark."""
    text = StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # In much of Europe Excel splits at semicolons, so what follows one could begin a cell too.
    text = re.sub(r";(?=\s*[=+@-])", ";'", cell)
    return f"'{text}" if NOT_TAKEN_AS_TEXT.fullmatch(text) else text
