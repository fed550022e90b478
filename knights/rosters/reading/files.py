"""Reads an uploaded file or a pasted table into rows of text."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

import ftfy

from knights.rosters.columns import HEADING_SEARCH_ROWS, Columns
from knights.rosters.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_LARGE,
    Rows,
    UnreadableRoster,
)
from knights.rosters.reading import markdown
from knights.rosters.reading.workbook import read_workbook

DELIMITERS = "\t,;|"
ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
NOT_A_TABLE = "This is not a table. Bring a CSV, TSV, xlsx or ods file, or paste one."


class SheetChoiceNeeded(UnreadableRoster):
    """The workbook has more than one roster, or not the one that was named."""


def rows_of_file(content: bytes, columns: Columns, sheet: str = "") -> Rows:
    """Read a file's rows, detecting the format from its content and not from its name."""
    if len(content) > MAX_BYTES:
        raise UnreadableRoster(f"This file is too large. {TOO_LARGE}")
    if content.startswith(ZIP):
        return _choose_sheet(read_workbook(content), columns, sheet)
    if content.startswith(OLD_EXCEL):
        raise UnreadableRoster(
            "This workbook is an old xls, or has a password. Save it as xlsx or CSV."
        )
    try:
        text, _ = ftfy.guess_bytes(content)
    except UnicodeDecodeError:
        raise UnreadableRoster(NOT_A_TABLE) from None
    return rows_of_text(text, columns)


def rows_of_text(text: str, columns: Columns) -> Rows:
    if len(text) > MAX_BYTES:
        raise UnreadableRoster(f"This table is too large. {TOO_LARGE}")
    if "\0" in text:
        raise UnreadableRoster(NOT_A_TABLE)
    rows: Rows = []
    try:
        for row in _rows(text.lstrip("\ufeff").rstrip("\x1a"), columns):
            if len(rows) == MAX_ROWS or len(row) > MAX_COLUMNS:
                raise UnreadableRoster(f"Row {len(rows) + 1:,} is past the limit. {TOO_LARGE}")
            rows.append(row)
    except csv.Error as error:
        if "field limit" in str(error):
            cause = "A cell is far too long, or its quotation mark is never closed."
        else:
            cause = "A cell begins with a quotation mark, and does not end with one."
        raise UnreadableRoster(f"Row {len(rows) + 1:,}: {cause}") from None
    return rows


def as_line(row: list[str]) -> str:
    text = StringIO()
    csv.writer(text, lineterminator="").writerow(" ".join(cell.split()) for cell in row)
    # Outside quotation marks a comma gets back its space, unless it may separate thousands.
    return re.sub(r'("[^"]*"|(?<=\d),\d{3}\b)|,', lambda found: found[1] or ", ", text.getvalue())


def row_of_line(line: str) -> list[str]:
    """Read back what `as_line` wrote, forgiving a quotation mark that is not closed."""
    return next(iter(_first_rows(line, ",")), [line])


def as_text(rows: Rows) -> str:
    """Write rows as tab-separated text that `rows_of_text` reads back unchanged."""
    text = StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    # A workbook's cell may hold a NUL, which in text would mark a file that is no table.
    return text.getvalue().replace("\0", "")


def _rows(text: str, columns: Columns) -> Iterator[list[str]]:
    """Read a Markdown table, or else split at whichever delimiter makes headings appear."""
    lines = re.split(r"\r\n?|\n", text, maxsplit=MAX_ROWS + 1)
    if headings := markdown.roster_headings(lines[: HEADING_SEARCH_ROWS + 1], columns):
        yield from markdown.table_rows(lines, headings)
        return
    samples = {delimiter: _first_rows(text, delimiter) for delimiter in DELIMITERS}
    delimiter = max(samples, key=lambda delimiter: columns.best_headings(samples[delimiter])[1])
    heading_index, titles = columns.headings_in(samples[delimiter])
    keys = [(column := columns.for_heading(title)) and column.key for title in titles]
    purse = keys.index("purse") if "purse" in keys else None
    for at, row in enumerate(_split(text, delimiter, strict=True)):
        may_be_split = delimiter == "," and at > heading_index
        yield _rejoin_thousands(row, len(titles), purse) if may_be_split else row


def _rejoin_thousands(row: list[str], width: int, purse: int | None) -> list[str]:
    """Put an unquoted `1,200 gp` back into one cell, if that is why the row is too long."""
    extra = len(row) - width
    for at in range(width if 0 < extra <= 2 else 0):
        amount = ",".join(row[at : at + extra + 1]).strip()
        found = re.fullmatch(r"(?i)[1-9]\d{0,2}(?:,\d{3})+(?:\.00)? ?(g\.?p\.?|gold)?", amount)
        # With no unit, and only an empty cell left over, the amount may well be two numbers.
        if found and (found[1] or (at == purse and row[-1].strip())):
            return [*row[:at], amount, *row[at + extra + 1 :]]
    return row


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    after_a_quote = re.compile(rf'(?<=")[ \xa0]++(?=[{delimiter}\n]|$)')
    lines = (after_a_quote.sub("", line) for line in StringIO(text, newline=None))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _first_rows(text: str, delimiter: str) -> Rows:
    rows: Rows = []
    with suppress(csv.Error):
        for row in islice(_split(text[:100_000], delimiter, strict=False), HEADING_SEARCH_ROWS):
            rows.append(row[:MAX_COLUMNS])
    return rows


def _choose_sheet(sheets: dict[str, Rows], columns: Columns, wanted: str) -> Rows:
    if not sheets:
        raise UnreadableRoster("This workbook has no sheet.")
    scores = {name: columns.best_headings(rows)[1] for name, rows in sheets.items()}
    rosters = [name for name, score in scores.items() if score.is_full] or [
        name for name, score in scores.items() if score.has_name and not columns.needs_level
    ]
    if wanted:
        for name, rows in sheets.items():
            if name.strip().casefold() == wanted.strip().casefold():
                return rows
        raise SheetChoiceNeeded(f"There is no sheet “{wanted}”, only {_quoted(list(sheets))}.")
    if len(rosters) > 1:
        raise SheetChoiceNeeded(
            f"Several sheets hold a roster: {_quoted(rosters)}. Name the one to read."
        )
    return sheets[max(sheets, key=lambda name: (scores[name], bool(sheets[name])))]


def _quoted(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:20])
