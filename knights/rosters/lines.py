"""Data classes for one roster row and the knight parsed from it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from knights.rosters.cells import tidy
from knights.rules.particulars import Particulars
from knights.rules.sheet import Sheet


@dataclass(frozen=True)
class Entrant:
    name: str
    sheet: Sheet
    particulars: Particulars
    is_player: bool
    purse: int | None

    def stored(self) -> dict[str, Any]:
        common = {"name": self.name, "player": self.is_player, "purse": self.purse}
        particulars = self.particulars.model_dump(mode="json", exclude={"career"})
        return common | (sheet := self.sheet.stored()) | particulars | sheet


@dataclass
class Line:
    """One table row. Rows count from 1 and columns from 0; column `None` means the whole row."""

    number: int
    typed: list[str]
    cells: list[str] = field(init=False)
    """These are the typed cells without stray spaces or markup."""
    problems: dict[int | None, str] = field(default_factory=dict)
    entrant: Entrant | None = None
    given: dict[str, int] = field(default_factory=dict)
    """This maps each field that the row gave to the column that it was read from."""
    filled: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.cells = [tidy(cell) for cell in self.typed]

    def cell(self, at: int | None) -> str:
        return self.cells[at] if at is not None and at < len(self.cells) else ""

    def as_typed(self, at: int | None) -> str:
        return " ".join(self.typed[at].split()) if at is not None and at < len(self.typed) else ""


def column_letters(column: int) -> str:
    """Name a column as a spreadsheet does: A, B, ... AA."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def shown(value: object) -> str:
    """Write a stored field as a roster would give it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Collection) and not isinstance(value, str):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
