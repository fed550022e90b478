"""Reads a roster that is named on the command line."""

from pathlib import Path

from knights.rosters.columns import Columns
from knights.rosters.limits import MAX_BYTES, UnreadableRoster
from knights.rosters.parser import Roster
from knights.rosters.reading.files import SheetChoiceNeeded, rows_of_file
from tourney.cli.failure import Failure, file_errors_as_failures

PROBLEMS_PRINTED = 20


def read_roster(path: Path, columns: Columns, sheet: str = "") -> Roster:
    with file_errors_as_failures(path, UnreadableRoster), path.open("rb") as file:
        try:
            roster = Roster(rows_of_file(file.read(MAX_BYTES + 1), columns, sheet), columns)
        except SheetChoiceNeeded as reason:
            raise UnreadableRoster(f"{reason} Use --sheet.") from None
    if problems := roster.problems:
        more = ["And more."] if len(problems) > PROBLEMS_PRINTED else []
        raise Failure("\n  ".join([f"{path}: {problems[0]}", *problems[1:PROBLEMS_PRINTED], *more]))
    return roster
