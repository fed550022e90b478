"""`tourney joust`: ride the match in each file, with no database."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from lists.rules.bout import announce
from lists.rules.joust_file import BadFile, Joust, ride_file
from tourney.cli.failure import Failure
from tourney.core.rules.prompts import shown

MAX_BYTES = 1_000_000


def run(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("tourney joust", description="Ride one match for each file.")
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="a joust, as JSON")
    parser.add_argument("--json", action="store_true", help="print one line of JSON a file")
    parser.add_argument("--seed", type=int, metavar="N", help="for the dice that a file leaves out")
    options = parser.parse_args(arguments)
    jousts = [_ride(path, Random(options.seed)) for path in options.files]
    for path, joust in zip(options.files, jousts, strict=True):
        print(json.dumps(joust.as_json()) if options.json else "\n".join(_told(path, joust)))


def _ride(path: Path, rng: Random) -> Joust:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadFile(f"A joust file has at most {MAX_BYTES:,} bytes.")
        return ride_file(json.loads(content), rng)
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}.") from None
    except BadFile as error:
        raise Failure(f"{path}: {error}") from None
    except UnicodeDecodeError:
        raise Failure(f"{path}: This is not JSON text. Save it as UTF-8.") from None
    except RecursionError:
        raise Failure(f"{path}: This is nested far too deeply for a joust file.") from None
    except ValueError as error:
        raise Failure(f"{path}: This is not valid JSON: {error}.") from None


def _told(path: Path, joust: Joust) -> Iterator[str]:
    yield f"{path}: {joust.names[0]} against {joust.names[1]}"
    for number, ridden in enumerate(joust.passes, start=1):
        yield f"{joust.end.system.pass_name.title()} {number}"
        for beat in ridden.beats:
            yield f"  {beat.told(joust.names)}"
            for pick in beat.picks:
                yield f"      {joust.names[pick.side]}, {pick.label.lower()}: {pick.chosen}"
            for throw in beat.throws:
                needs = "" if throw.target is None else f", needing {throw.target}"
                needs += " or less" * throw.under
                who = f"{joust.names[throw.side]}, {throw.label.lower()}"
                rolled = shown(list(throw.faces) or throw.value)
                yield f"      {who}: {rolled} on {throw.dice}{needs} ({throw.working})"
    outcome = joust.end.outcome
    yield announce(outcome, joust.names) if outcome else "The match is not over."
    yield ""
