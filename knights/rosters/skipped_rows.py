"""Recognises roster rows that are not knights: totals, notes, separators and repeated headings."""

import re
from collections.abc import Iterable, Mapping

from knights.rosters.cells import is_error
from knights.rosters.columns import heading_key
from knights.rosters.lines import Line

TOTAL = re.compile(
    r"(?i)(grand |sub ?-?)?(totals?|sum|summe|gesamt|average|avg|mean|count)\b"
    r"( result)?[\W\d]*(knights)?"
)
NOTE = re.compile(r"[#*(>]|//|.*:|(\S+ ){3,}\S*[^\W\d]{3}[.!?][\"”]?$")


def is_separator_or_heading(line: Line, headings: Line, used_columns: Iterable[int]) -> bool:
    """Recognise an empty row, a ruled line, or the headings again at the top of a new page."""
    if re.fullmatch(r"[-=:_ ]*|```\w*", "".join(line.cells)):
        return True
    return all(heading_key(line.cell(at)) == heading_key(headings.cells[at]) for at in used_columns)


def is_total(line: Line, places: Mapping[str, int], sum_of_levels: int | None) -> bool:
    """Recognise a totals row. Pass `sum_of_levels` only for the last row, which needs no label."""
    words = [cell for cell in line.cells if re.search(r"[^\W\d]", re.sub(r"(?i)gp$", "", cell))]
    name, level = (line.cell(places.get(key)) for key in ("name", "level"))
    if words:
        # With a class or armour beside it, Count is somebody's name.
        labelled = bool(TOTAL.fullmatch(words[0])) and name in ("", words[0])
        return labelled and all(TOTAL.fullmatch(w) or is_error(w) for w in words[1:])
    return sum_of_levels is not None and not name and level in ("", str(sum_of_levels))


def is_note(line: Line, used_columns: Iterable[int]) -> bool:
    """Recognise a remark, but not a row that could be a knight with only a name."""
    if not any(line.cell(at) for at in used_columns):
        return True
    first, *others = line.cells
    return not any(others) and bool(NOTE.match(first)) and not is_error(first)
