"""Builds the DM's preview of a roster, marking each value that was filled in or reinterpreted."""

from dataclasses import dataclass

from knights.rosters.cells import is_blank
from knights.rosters.columns import Column
from knights.rosters.lines import Line, shown
from knights.rosters.parser import Roster


@dataclass(frozen=True)
class Cell:
    at: int | None
    """This is the column's index in the table, or `None` for a field that has no column."""
    title: str
    text: str
    problem: str = ""
    was: str = ""
    """This is the file's original text, if it was read as something else."""
    is_filled: bool = False


class Preview:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        lines = (roster.headings, *roster.lines)
        self.problem_columns = {at for line in lines for at in line.problems if at is not None}
        fields = roster.columns.by_key
        self.places = sorted(
            {at for at, c in roster.used.items() if c.key in fields} | self.problem_columns
        )
        known = {key for line in lines for key in (*line.given, *line.filled)} | {"purse"}
        without_column = known - {column.key for column in roster.used.values()}
        self.added = [column for key, column in fields.items() if key in without_column]

    def cells(self, line: Line) -> list[Cell]:
        """Return a cell for each of `places`, then one for each of the `added` columns."""
        values = line.entrant.stored() if line.entrant else {}
        if line.entrant and line.entrant.purse is None:
            values["purse"] = line.entrant.sheet.default_purse
        cells = []
        for at in self.places:
            column = self.roster.used.get(at)
            if column and column.key in values:
                cells.append(_cell(line, at, column, values[column.key]))
            else:
                title = column.title if column else self.roster.headings.cell(at)
                cells.append(Cell(at, title, line.as_typed(at), line.problems.get(at, "")))
        return cells + [
            _cell(line, None, column, values[column.key])
            if values
            else Cell(None, column.title, "")
            for column in self.added
        ]


def _cell(line: Line, at: int | None, column: Column, value: object) -> Cell:
    text, typed = shown(value), line.as_typed(line.given.get(column.key))
    was = "" if is_blank(typed) or typed.casefold() == text.casefold() else typed
    text = text or ("none" if was else "")
    return Cell(at, column.title, text, was=was, is_filled=column.key not in line.given)
