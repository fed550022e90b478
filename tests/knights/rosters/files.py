"""Builds one small roster in each file format, for the roster tests."""

import csv
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

from knights.rosters.columns import Columns
from knights.rosters.parser import Roster
from knights.rosters.reading.files import rows_of_file
from knights.rules.adnd.first_edition import FirstEditionSheet
from lists.systems.registry import SYSTEMS

COLUMNS = Columns(FirstEditionSheet)
CLEAN = [
    ["name", "level", "class", "strength", "hp", "armour", "shield", "purse"],
    ["Éowald de Brûlé", 5, "fighter", "18/01", 41, "plate mail", "no", 1200],
    ["Scud, the Invincible", 7, "paladin", "18/76", 60, "field plate", "yes", 90],
    ["Maud O’Neil", 3, "ranger", "18/00", 24, "chain", "yes", 0],
]


def read(content, sheet="", taken=(), rules="adnd1"):
    content = content.encode() if isinstance(content, str) else content
    columns = Columns(SYSTEMS[rules].sheet)
    return Roster(rows_of_file(content, columns, sheet), columns, taken)


def changed(row, heading, value):
    rows = [list(cells) for cells in CLEAN]
    rows[row][CLEAN[0].index(heading)] = value
    return rows


def text(rows=CLEAN, **dialect):
    file = StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def xlsx(rows=CLEAN, merged=(), **more_sheets):
    book, file = openpyxl.Workbook(), BytesIO()
    for name, content in ({"Knights": rows} | more_sheets).items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append(row)
    for cells in merged:
        book["Knights"].merge_cells(cells)
    book.save(file)
    return file.getvalue()


def ods(rows=CLEAN, merged_down=None):
    """Save an ods, in which the column `merged_down` has one cell for all the knights."""
    book, table, file = OpenDocumentSpreadsheet(), Table(name="Knights"), BytesIO()
    for number, row in enumerate(rows):
        table.addElement(cells := TableRow())
        for at, value in enumerate(row):
            if at == merged_down and number > 1:
                cells.addElement(CoveredTableCell())
                continue
            if isinstance(value, date):
                cell = TableCell(valuetype="date", datevalue=value.isoformat())
            elif isinstance(value, int):
                cell = TableCell(valuetype="float", value=value)
            else:
                cell = TableCell(valuetype="string")
            if at == merged_down and number == 1:
                cell.setAttribute("numberrowsspanned", len(rows) - 1)
            cell.addElement(P(text=str(value)))
            cells.addElement(cell)
    book.spreadsheet.addElement(table)
    book.write(file)
    return file.getvalue()


def rewritten(workbook, old, new):
    """Return the workbook with some of its XML replaced."""
    file = BytesIO()
    with ZipFile(BytesIO(workbook)) as before, ZipFile(file, "w", ZIP_DEFLATED) as after:
        parts = {name: before.read(name) for name in before.namelist()}
        assert any(old in xml for xml in parts.values())
        for name, xml in parts.items():
            after.writestr(name, xml.replace(old, new))
    return file.getvalue()


def zip_bomb(megabytes):
    file = BytesIO(xlsx())
    with ZipFile(file, "a", ZIP_DEFLATED) as book, book.open("xl/sharedStrings.xml", "w") as part:
        for _ in range(megabytes):
            part.write(b" " * 1_000_000)
    return file.getvalue()


def many(knights):
    return [CLEAN[0], *([f"Knight {n}", *CLEAN[1 + n % 3][1:]] for n in range(knights))]
