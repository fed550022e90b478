"""`tourney joust`: ride the match in each file, with no database."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from lists.systems.combat import describe_outcome
from lists.systems.joust_file import Joust, play_file
from tourney.cli.joust_files import with_file
from tourney.engine.prompts import format_value


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tourney joust", description="Ride one match for each file.")
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a joust, as JSON")
    parser.add_argument("--json", action="store_true", help="print one line of JSON a file")
    parser.add_argument("--seed", type=int, metavar="N", help="for the dice that a file leaves out")
    options = parser.parse_args(arguments)
    paths, seed = options.files, options.seed
    jousts = [with_file(path, lambda data, at: play_file(data, Random(seed), at)) for path in paths]
    for path, joust in zip(paths, jousts, strict=True):
        print(json.dumps(joust.as_json()) if options.json else "\n".join(_text_report(path, joust)))


def _text_report(path: Path, joust: Joust) -> Iterator[str]:
    yield f"{path}: {joust.names[0]} against {joust.names[1]}"
    for number, ridden in enumerate(joust.passes, start=1):
        yield f"{joust.end.system.pass_name.title()} {number}"
        for beat in ridden.beats:
            yield f"  {joust.end.system.describe(beat, joust.names)}"
            for pick in beat.picks:
                yield f"      {joust.names[pick.side]}, {pick.label.lower()}: {pick.chosen}"
            for throw in beat.throws:
                needs = "" if throw.target is None else f", needing {throw.target}"
                needs += " or less" * throw.under
                who = f"{joust.names[throw.side]}, {throw.label.lower()}"
                rolled = format_value(list(throw.faces) or throw.value)
                yield f"      {who}: {rolled} on {throw.dice}{needs} ({throw.explanation})"
    outcome = joust.end.outcome
    yield describe_outcome(outcome, joust.names) if outcome else "The match is not over."
    yield ""
