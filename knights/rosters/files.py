"""From a file or a pasted table to rows of text, with the roster's headings somewhere in them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from charset_normalizer import from_bytes

from knights.rosters.columns import HEADINGS_WITHIN, Columns
from knights.rosters.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TOO_LARGE, Rows, Unreadable
from knights.rosters.workbook import read_workbook

DELIMITERS = "\t,;|"
ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class WhichSheet(Unreadable):
    """The workbook has more than one roster, or not the one that was named."""


def rows_of_file(content: bytes, columns: Columns, sheet: str = "") -> Rows:
    """By what the file holds, whatever it is called."""
    if len(content) > MAX_BYTES:
        raise Unreadable(f"This file is too large. {TOO_LARGE}")
    if content.startswith(ZIP):
        return _choose(read_workbook(content), columns, sheet)
    if content.startswith(OLD_EXCEL):
        raise Unreadable("This workbook is an old xls, or has a password. Save it as xlsx or CSV.")
    text = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise Unreadable("This is not a table. Bring a CSV, TSV, xlsx or ods file, or paste one.")
    return rows_of_text(str(text), columns)


def rows_of_text(text: str, columns: Columns) -> Rows:
    """Split at whichever delimiter makes headings appear."""
    if len(text) > MAX_BYTES:
        raise Unreadable(f"This table is too large. {TOO_LARGE}")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    tops = {delimiter: _top(text, delimiter) for delimiter in DELIMITERS}
    delimiter = max(tops, key=lambda delimiter: columns.best_headings(tops[delimiter])[1])
    rows: Rows = []
    try:
        for row in _split(text, delimiter, strict=True):
            if len(rows) == MAX_ROWS or len(row) > MAX_COLUMNS:
                raise Unreadable(f"Row {len(rows) + 1:,} is past the limit. {TOO_LARGE}")
            rows.append(row)
    except csv.Error as error:
        columns.headings_in(tops[delimiter])
        cause = (
            "A cell is far too long, or its quotation mark is never closed."
            if "field limit" in str(error)
            else "A cell begins with a quotation mark, and does not end with one."
        )
        raise Unreadable(f"Row {len(rows) + 1:,}: {cause}") from None
    return rows


def as_text(rows: Rows) -> str:
    """What `rows_of_text` reads back as the same rows."""
    text = StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    return text.getvalue()


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    after_a_quote = re.compile(rf'(?<=")[ \xa0]++(?=[{delimiter}\n]|$)')
    lines = (after_a_quote.sub("", line) for line in StringIO(text, newline=None))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _top(text: str, delimiter: str) -> Rows:
    rows: Rows = []
    with suppress(csv.Error):
        for row in islice(_split(text[:100_000], delimiter, strict=False), HEADINGS_WITHIN):
            rows.append(row[:MAX_COLUMNS])
    return rows


def _choose(sheets: dict[str, Rows], columns: Columns, wanted: str) -> Rows:
    if not sheets:
        raise Unreadable("This workbook has no sheet.")
    rosters = [name for name, rows in sheets.items() if columns.has_headings(rows)]
    if wanted:
        for name, rows in sheets.items():
            if name.strip().casefold() == wanted.strip().casefold():
                return rows
        raise WhichSheet(f"There is no sheet “{wanted}”, only {_quoted(list(sheets))}.")
    if len(rosters) > 1:
        raise WhichSheet(f"Several sheets hold a roster: {_quoted(rosters)}. Name the one to read.")
    return max(sheets.values(), key=lambda rows: columns.best_headings(rows)[1])


def _quoted(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:20])
