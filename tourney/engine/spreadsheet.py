"""Writes CSV that spreadsheets open as UTF-8, without treating any text as a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

# This matches text that would be run as a formula, or turned into a number or a date.
NEEDS_ESCAPING = re.compile(r"\s*[=+@-].*|\d[\d\s.,:/%Ee+-]*", re.DOTALL)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Encode rows as CSV, with the byte order mark that Excel needs to recognise UTF-8."""
    text = StringIO()
    csv.writer(text).writerows(map(_escape_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _escape_cell(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    # In much of Europe Excel splits at semicolons, so what follows one could begin a cell too.
    text = re.sub(r";(?=\s*[=+@-])", ";'", cell)
    return f"'{text}" if NEEDS_ESCAPING.fullmatch(text) else text
