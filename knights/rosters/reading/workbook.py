"""Reads the cells of an xlsx or ods workbook as text.

A few bytes of workbook can describe gigabytes of cells, and calamine ends its process when memory
runs out. So the reading is done in a subprocess, with limits on memory and time.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from datetime import date
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from knights.rosters.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED,
    TOO_LARGE,
    Rows,
    UnreadableRoster,
)

MAX_MEMORY = 400_000_000
MAX_SECONDS = 20
UNCALCULATED_FORMULA = "#FORMULA!"
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Span = tuple[tuple[int, int], tuple[int, int]]
"""A span gives the row and column of the first and last cells of a merged range."""

DAMAGED = "This is not an xlsx or ods workbook, or it is damaged. Save it again, or as CSV."
TOO_MUCH = f"This workbook unpacks to too much. {TOO_LARGE} Save the one sheet as CSV."

# Calamine gives an empty cell for an error, and for a formula that was saved without its value.
# These turn each into text, so that it can be pointed out instead of passing for a blank.
REWRITES = [
    (rb'(<(?:\w+:)?c\b[^<>]*\st=)"e"', rb'\1"str"'),
    (
        rb'(<c r="\w+")(?: s="\d+"| t="n")*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>',
        rb'\1 t="str"><v>%s</v></c>' % UNCALCULATED_FORMULA.encode(),
    ),
    (rb'office:string-value=""(?=[^<>]{0,200}value-type="error")', b""),
]


def read_workbook(content: bytes) -> dict[str, Rows]:
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise UnreadableRoster(TOO_MUCH) from None
    answer: str | dict[str, Rows] = json.loads(done.stdout)
    if isinstance(answer, str):
        raise UnreadableRoster(answer)
    return answer


def sheets_of(content: bytes) -> dict[str, Rows]:
    try:
        archive = _rewritten(content)
        spans = _ods_spans(archive)
        archive.seek(0)
        book = CalamineWorkbook.from_filelike(archive)
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: _rows(book.get_sheet_by_name(name), spans[name]) for name in shown}
    except UnreadableRoster:
        raise
    # A damaged archive can raise nearly anything, and a panic in Rust is no Exception.
    except BaseException as error:
        too_much = isinstance(error, MemoryError) or "limit exceeded" in str(error)
        raise UnreadableRoster(TOO_MUCH if too_much else DAMAGED) from None
    if sum(len(cell) + 1 for rows in sheets.values() for r in rows for cell in r) > 2 * MAX_BYTES:
        raise UnreadableRoster(TOO_MUCH)
    return sheets


def _rewritten(content: bytes) -> BytesIO:
    """Copy the archive with `REWRITES` applied, dropping pictures and other non-XML parts."""
    copy = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(copy, "w") as new:
        parts = [p for p in old.infolist() if p.filename.endswith((".xml", ".rels", "mimetype"))]
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise UnreadableRoster(TOO_MUCH)
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise UnreadableRoster(DAMAGED)
            xml = old.open(part).read(part.file_size)
            for pattern, replacement in REWRITES:
                xml = re.sub(pattern, replacement, xml)
            new.writestr(part.filename, xml)
    return copy


def _ods_spans(archive: BytesIO) -> defaultdict[str, list[Span]]:
    """Find the cells that are merged down, by sheet. Calamine reports them only for xlsx."""
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    with ZipFile(archive) as parts:
        xml = parts.read("content.xml") if "content.xml" in parts.namelist() else b""
    if b"number-rows-spanned" not in xml:
        return spans
    for table in ElementTree.fromstring(xml).iter(f"{ODS}table"):
        top = 0
        for row in table.iter(f"{ODS}table-row"):
            left = 0
            for cell in row:
                height = int(cell.get(f"{ODS}number-rows-spanned", 1))
                width = int(cell.get(f"{ODS}number-columns-repeated", 1))
                for column in range(left, min(left + width, MAX_COLUMNS)) if height > 1 else ():
                    span = (top, column), (top + height - 1, column)
                    spans[table.get(f"{ODS}name", "")].append(span)
                left += width
            top += int(row.get(f"{ODS}number-rows-repeated", 1))
    return spans


def _rows(sheet: CalamineSheet, spans: list[Span]) -> Rows:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MAX_ROWS or last_column >= MAX_COLUMNS:
        raise UnreadableRoster(f"The sheet “{sheet.name}” is too large. {TOO_LARGE}")
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # Copy a vertically merged cell's value into each row that it spans.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or spans:
        for row in rows[top + 1 : bottom + 1] if column <= last_column else ():
            row[column] = rows[top][column]
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Avoid three decimals, because the point would be read as a thousands separator.
        return f"{cell:.4f}".removesuffix(".0000")
    if isinstance(cell, date):
        return cell.isoformat()[:10]
    return str(cell)


def _main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        json.dump(sheets_of(sys.stdin.buffer.read()), sys.stdout)
    except UnreadableRoster as reason:
        json.dump(str(reason), sys.stdout)


if __name__ == "__main__":
    _main()
