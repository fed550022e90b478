"""Reads the JSON files that `tourney joust` and `tourney odds` are given."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lists.systems.joust_file import InvalidJoustFile
from tourney.cli.failure import file_errors_as_failures

T = TypeVar("T")

MAX_BYTES = 1_000_000


def with_file(path: Path, use: Callable[[object, Path], T]) -> T:
    with file_errors_as_failures(path, InvalidJoustFile), path.open("rb") as file:
        try:
            return use(_parse_json(file.read(MAX_BYTES + 1)), path.parent)
        except RecursionError:
            raise InvalidJoustFile("This is nested far too deeply for a joust file.") from None


def _parse_json(content: bytes) -> object:
    if len(content) > MAX_BYTES:
        raise InvalidJoustFile(f"A joust file has at most {MAX_BYTES:,} bytes.")
    try:
        return json.loads(content)
    except UnicodeDecodeError:
        raise InvalidJoustFile("This is not JSON text. Save it as UTF-8.") from None
    except ValueError as error:
        raise InvalidJoustFile(f"This is not valid JSON: {error}.") from None
