"""`tourney roster`: read a roster as the console does, and store nothing."""

import argparse
import json
import sys
from pathlib import Path

from knights.rosters.columns import Columns
from knights.rosters.parser import Roster
from knights.rosters.preview import Preview
from knights.rosters.template import template
from tourney.cli.failure import file_errors_as_failures
from tourney.cli.roster_files import read_roster
from tourney.cli.rule_files import add_rules_flag, read_rules_flag
from tourney.engine.names import counted


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tourney roster", description="Check a roster of knights.")
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="CSV, TSV, Markdown, xlsx or ods")
    add_rules_flag(parser)
    add("--sheet", metavar="NAME", default="", help="if a workbook holds several rosters")
    add("--json", action="store_true", help="print the knights as a JSON list")
    add("--template", action="store_true", help="write a new roster to FILE, to fill in")
    options = parser.parse_args(arguments)
    system = read_rules_flag(options.rules)
    path, columns = options.file, Columns(system.sheet)
    if options.template:
        with file_errors_as_failures(path), path.open("xb") as file:
            file.write(template(columns))
    else:
        _print(read_roster(path, columns, options.sheet), as_json=options.json)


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
