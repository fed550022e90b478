"""Builds a CSV roster template with every column of a rule system and two example knights."""

from random import Random

from knights.rosters.columns import Columns
from knights.rosters.lines import Entrant, shown
from knights.rules.particulars import Particulars
from tourney.engine.spreadsheet import as_csv


def template(columns: Columns) -> bytes:
    sheet = columns.sheet
    examples = [
        Entrant("Dame Example", sheet.stock(6, Random(3)), Particulars(), True, 3_000).stored(),
        Entrant("Sir Example", sheet.stock(3, Random(2)), Particulars(), False, None).stored(),
    ]
    headings = [column.title for column in columns.by_key.values()]
    rows = [[_cell(knight[key]) for key in columns.by_key] for knight in examples]
    return as_csv([headings, *rows])


def _cell(value: object) -> str | int:
    if type(value) is int:
        return value
    return int(text) if (text := shown(value)).isdecimal() else text
