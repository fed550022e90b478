"""From rows of text to knights, with each problem at its row and column."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pydantic import TypeAdapter, ValidationError

from knights.rosters.cells import is_error, read_cell, tidy
from knights.rosters.columns import Column, Columns, spelt
from knights.rosters.limits import MAX_PROBLEMS, Rows, Unreadable
from knights.rules.particulars import Particulars
from knights.rules.sheet import MAX_LEVEL, Sheet
from tourney.core.rules.names import listed, tidy_name
from tourney.core.rules.schema import Gold, complaint

TOTAL = re.compile(
    r"(?i)(grand |sub ?-?)?(totals?|sum|summe|gesamt|average|avg|mean|count)\b"
    r"( result)?[\W\d]*(knights)?"
)
GOLD = TypeAdapter(Gold)
STOCK_SHEETS_TRIED = 5


def letters(column: int) -> str:
    """As a spreadsheet names it: A, B, ... AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@dataclass(frozen=True)
class Entrant:
    name: str
    sheet: Sheet
    particulars: Particulars
    is_player: bool
    purse: int | None

    def stored(self) -> dict[str, Any]:
        own = {"name": self.name, "player": self.is_player, "purse": self.purse}
        about = self.particulars.model_dump(mode="json", exclude={"career"})
        return own | (sheet := self.sheet.stored()) | about | sheet


@dataclass
class Line:
    """One row of the table. Rows count from 1 and columns from 0, where `None` is the whole row."""

    number: int
    cells: list[str]
    problems: dict[int | None, str] = field(default_factory=dict)
    entrant: Entrant | None = None
    filled: list[str] = field(default_factory=list)
    """The fields that it left out, and that were taken from a stock knight of its level."""

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


class Roster:
    """`taken` are the names of the knights who have come already."""

    def __init__(self, rows: Rows, columns: Columns, taken: Iterable[str] = ()) -> None:
        self.columns = columns
        top = columns.headings_in(rows)
        self.headings = Line(top + 1, [tidy(cell) for cell in rows[top]])
        self.used: dict[int, Column] = {}
        self._place: dict[str, int] = {}
        self._match_headings()
        self._blank = columns.sheet.blank().stored()
        self._needed = [
            info.alias or name
            for name, info in columns.sheet.model_fields.items()
            if info.is_required()
        ]
        self._names = dict.fromkeys((name.casefold() for name in taken), 0)
        self.lines: list[Line] = []
        self.passed_over: list[Line] = []
        self.is_cut_short = False
        self._read(
            [Line(n, list(map(tidy, row))) for n, row in enumerate(rows[top + 1 :], top + 2)]
        )
        if not self.lines:
            raise Unreadable(f"No knight follows the headings in row {top + 1}.")

    @property
    def entrants(self) -> list[Entrant]:
        return [line.entrant for line in self.lines if line.entrant]

    @property
    def problems(self) -> list[str]:
        return [
            f"Row {line.number}{self._column_named(at)}: {words}"
            for line in (self.headings, *self.lines)
            for at, words in line.problems.items()
        ]

    @property
    def filled(self) -> list[Column]:
        keys = {key for line in self.lines for key in line.filled}
        return [column for key, column in self.columns.by_key.items() if key in keys]

    @property
    def notes(self) -> list[str]:
        """All that was left out or made up, so that none of it is silent."""
        width = max(len(line.cells) for line in (self.headings, *self.lines))
        unread = [
            f"{letters(at)} ({heading[:30]})"
            if (heading := self.headings.cell(at))
            else letters(at)
            for at in range(width)
            if at not in self.used and any(line.cell(at) for line in self.lines)
        ]
        rows = [str(line.number) for line in self.passed_over]
        notes = {
            "Columns that are not read: {}.": unread,
            "Rows that are totals or notes, and not knights: {}.": rows,
            "Filled in from a stock knight of the same level, where missing: {}.": [
                column.title.lower() for column in self.filled
            ],
        }
        return [words.format(listed(things)) for words, things in notes.items() if things]

    def _column_named(self, at: int | None) -> str:
        return "" if at is None else f", column {letters(at)} ({self.headings.cell(at)})"

    def _match_headings(self) -> None:
        for at, heading in enumerate(self.headings.cells):
            if is_error(heading):
                self.headings.problems[at] = "This heading is a spreadsheet's error."
            elif column := self.columns.called(heading):
                self.used[at] = column
                if (first := self._place.setdefault(column.key, at)) != at:
                    self.headings.problems[at] = (
                        f"This and column {letters(first)} both give the {column.title.lower()}. "
                        "Keep only one."
                    )

    def _read(self, lines: list[Line]) -> None:
        lines = [line for line in lines if not self._is_furniture(line)]
        problems = 0
        for line in lines:
            if self._is_a_total(line, is_last=line is lines[-1]) or self._is_a_note(line):
                self.passed_over.append(line)
                continue
            self.lines.append(line)
            self._read_line(line)
            problems += len(line.problems)
            if problems >= MAX_PROBLEMS:
                self.is_cut_short = True
                return

    def _is_furniture(self, line: Line) -> bool:
        """An empty row, a ruled line, or the headings again at the top of a new page."""
        if re.fullmatch(r"[-=:_ ]*|```\w*", "".join(line.cells)):
            return True
        return all(spelt(line.cell(at)) == spelt(self.headings.cells[at]) for at in self.used)

    def _is_a_total(self, line: Line, *, is_last: bool) -> bool:
        words = [cell for cell in line.cells if re.search(r"[^\W\d]", re.sub(r"(?i)gp$", "", cell))]
        name, level = (line.cell(self._place[key]) for key in ("name", "level"))
        if words:
            # With a class or armour beside it, Count is somebody's name.
            labelled = bool(TOTAL.fullmatch(words[0])) and name in ("", words[0])
            return labelled and all(TOTAL.fullmatch(w) or is_error(w) for w in words[1:])
        levels = sum(entrant.sheet.level for entrant in self.entrants) if is_last else 0
        return len(self.lines) > 1 and is_last and not name and level in ("", str(levels))

    def _is_a_note(self, line: Line) -> bool:
        """Only what cannot be a knight who lacks his level."""
        if not any(line.cell(at) for at in self.used):
            return True
        first, *others = line.cells
        is_prose = re.match(r"[#*(]|//|.*:", first) and not is_error(first)
        return bool(is_prose) and not any(others)

    def _read_line(self, line: Line) -> None:
        if self._has_slipped(line):
            line.problems[None] = (
                "This row has more cells than there are headings. "
                'Put quotation marks around a cell that holds a comma, such as "1,200 gp".'
            )
            return
        given = self._given(line)
        name = self._name(line, "name", given.get("name", ""))
        if "level" not in given:
            self._complain(line, "level", "Give the knight's level.")
        purse = self._purse(line, given)
        sheet = self._sheet(line, name, self._part(given, self.columns.sheet))
        try:
            particulars = Particulars.model_validate(self._part(given, Particulars))
        except ValidationError as invalid:
            self._complain_of(line, invalid)
            return
        if particulars.alias:
            self._name(line, "alias", particulars.alias)
        if sheet and not line.problems:
            line.entrant = Entrant(name, sheet, particulars, given.get("player", False), purse)

    def _has_slipped(self, line: Line) -> bool:
        width = len(self.headings.cells)
        if any(line.cells[width:]):
            return True
        # The cell that was pushed off the end may be an empty one.
        at = self._place.get("purse", width)
        halves = f"{line.cell(at)},{line.cell(at + 1)}"
        return len(line.cells) > width and bool(re.fullmatch(r"\d{1,3},\d{3}\D*", halves))

    def _given(self, line: Line) -> dict[str, Any]:
        own: dict[str, Any] = {}
        implied: list[tuple[str, Any, int]] = []
        for key, at in self._place.items():
            try:
                fields = read_cell(self.used[at], line.cell(at), self.columns.by_key)
            except ValueError as error:
                line.problems[at] = str(error)
                continue
            own |= {key: fields.pop(key)} if key in fields else {}
            implied += [(other, value, at) for other, value in fields.items()]
        for key, value, at in implied:
            is_stated = key in own and line.cell(self._place.get(key, len(line.cells)))
            if is_stated and str(own[key]).lstrip("+") != str(value).lstrip("+"):
                line.problems[at] = f"This disagrees with column {letters(self._place[key])}."
            own[key] = value
        return own

    def _part(self, given: dict[str, Any], owner: type) -> dict[str, Any]:
        return {k: v for k, v in given.items() if self.columns.by_key[k].owner is owner}

    def _name(self, line: Line, key: str, typed: str) -> str:
        try:
            name = tidy_name(typed)
        except ValueError as error:
            self._complain(line, key, str(error))
            return ""
        if (row := self._names.get(name.casefold())) is None:
            self._names[name.casefold()] = line.number
        else:
            where = f"in row {row} too" if row else "at this tournament already"
            self._complain(line, key, f"There is a knight called {name} {where}. Rename one.")
        return name

    def _purse(self, line: Line, given: dict[str, Any]) -> int | None:
        try:
            return GOLD.validate_python(given["purse"]) if "purse" in given else None
        except ValidationError as invalid:
            self._complain(line, "purse", complaint(invalid.errors()[0]))
            return None

    def _sheet(self, line: Line, name: str, given: dict[str, Any]) -> Sheet | None:
        """The same name and level always get the same stock figures."""
        kind, rng = self.columns.sheet, Random(name)
        line.filled = [key for key in self._needed if key not in given and key != "level"]
        typed = re.fullmatch(r"\d{1,2}", str(given.get("level")))
        level = min(int(typed[0]), MAX_LEVEL) if typed else 1
        for _ in range(STOCK_SHEETS_TRIED):
            stock = kind.stock(level, rng).stored() if line.filled else {}
            try:
                return kind.model_validate(self._blank | {k: stock[k] for k in line.filled} | given)
            except ValidationError as error:
                invalid = error
        self._complain_of(line, invalid)
        return None

    def _complain_of(self, line: Line, invalid: ValidationError) -> None:
        for error in invalid.errors():
            self._complain(line, str(error["loc"][0]) if error["loc"] else "", complaint(error))

    def _complain(self, line: Line, key: str, words: str) -> None:
        at = self._place.get(key, self._place.get(key.removesuffix("_plus")))
        if at is None and key in self.columns.by_key:
            words = f"{self.columns.by_key[key].title}: {words}"
        elif at is not None and words == "Give a whole number.":
            words = f"Give a whole number, not “{line.cell(at)}”."
        line.problems.setdefault(at, words)


def shown(value: object) -> str:
    """A stored field as a roster would give it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Collection) and not isinstance(value, str):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
