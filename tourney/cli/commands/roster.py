"""`tourney roster`: read a roster as the console does, and store nothing."""

import argparse
import json
import sys
from pathlib import Path

from knights.rosters.columns import Columns
from knights.rosters.limits import MAX_BYTES, UnreadableRoster
from knights.rosters.parser import Roster
from knights.rosters.preview import Preview
from knights.rosters.reading.files import SheetChoiceNeeded, rows_of_file
from knights.rosters.template import template
from lists.systems.registry import DEFAULT_RULES, SYSTEMS
from tourney.cli.failure import Failure, file_errors_as_failures
from tourney.engine.names import counted
from tourney.engine.schema import fold

PROBLEMS_PRINTED = 20


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tourney roster", description="Check a roster of knights.")
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="CSV, TSV, Markdown, xlsx or ods")
    add("--rules", metavar="R", default=DEFAULT_RULES, type=fold, help=", ".join(SYSTEMS))
    add("--sheet", metavar="NAME", default="", help="if a workbook holds several rosters")
    add("--json", action="store_true", help="print the knights as a JSON list")
    add("--template", action="store_true", help="write a new roster to FILE, to fill in")
    options = parser.parse_args(arguments)
    if options.rules not in SYSTEMS:
        raise Failure(f"--rules: {options.rules!r} is not one of {', '.join(SYSTEMS)}.")
    path, columns = options.file, Columns(SYSTEMS[options.rules].sheet)
    with (
        file_errors_as_failures(path, UnreadableRoster),
        path.open("xb" if options.template else "rb") as file,
    ):
        if options.template:
            file.write(template(columns))
            return
        try:
            roster = Roster(rows_of_file(file.read(MAX_BYTES + 1), columns, options.sheet), columns)
        except SheetChoiceNeeded as reason:
            raise UnreadableRoster(f"{reason} Use --sheet.") from None
    if problems := roster.problems:
        more = ["And more."] if len(problems) > PROBLEMS_PRINTED else []
        raise Failure("\n  ".join([f"{path}: {problems[0]}", *problems[1:PROBLEMS_PRINTED], *more]))
    _print(roster, as_json=options.json)


def _print(roster: Roster, *, as_json: bool) -> None:
    preview, remarks = Preview(roster), sys.stderr if as_json else sys.stdout
    if as_json:
        print(json.dumps([entrant.stored() for entrant in roster.entrants]))
    for line, knight in zip(roster.lines, roster.entrants, strict=True):
        cells = preview.cells(line)
        read = [f"{c.title} {c.text}, from “{c.was}”" for c in cells if c.was]
        filled = [f"{c.title} {c.text}" for c in cells if c.is_filled and c.text and not as_json]
        if read or not as_json:
            print(f"{knight.name}: {knight.sheet.description}; {knight.sheet.kit}", file=remarks)
        for label, values in (("Read", read), ("Filled in", filled)):
            if values:
                print(f"  {label}: {'; '.join(values)}", file=remarks)
    if not as_json:
        print(f"{counted(len(roster.entrants), 'knight')}.")
    for note in roster.notes:
        print(note, file=remarks)
