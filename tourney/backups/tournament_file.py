"""Reads and writes tournament files, which are gzipped JSON lines. See docs/files.md.

Lines can be read one at a time in little memory, and gzip's checksum shows any damage.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from typing import IO, Any

from django.db import OperationalError

from tourney.backups import history
from tourney.backups.errors import BackupError
from tourney.backups.tables import tables
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament

FORMAT = 2
FORMAT_1_MIGRATIONS = dict.fromkeys(
    ["core", "crowd", "knights", "lists", "melee", "prizes"], "0001_initial"
)
SUFFIX = ".tourney"

MAX_UNPACKED = 200_000_000
MAX_HEADING = 10_000
MAX_LINE = 5_000_000
MAX_LINES = 1_000_000

FOREIGN = "This is not a tournament that Tourney exported."
DAMAGED = "This file is damaged. Export the tournament again."
NEWER = "This file was made by a newer Tourney. Upgrade this one, and import it again."
TOO_LARGE = (
    f"A tournament's file unpacks to at most {MAX_UNPACKED // 10**6} MB, in {MAX_LINES:,} rows "
    f"of up to {MAX_LINE // 10**6} MB, and this one is larger."
)


def export(tournament: Tournament, file: IO[bytes]) -> None:
    """Write a tournament to `file`. Call it in `read_snapshot`, so no action is half saved."""
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        for line in _lines_of(tournament):
            packed.write(json.dumps(line, default=str, separators=(",", ":")).encode())
            packed.write(b"\n")
    # Fail now, and not at import, if the file is too large to be read back.
    verify(file)


def _lines_of(tournament: Tournament) -> Iterator[object]:
    yield {
        "tourney": version("tourney"),
        "format": FORMAT,
        "name": ReadScope(tournament).settings_revision.name,
        "migrations": dict(history.latest()),
    }
    positions: dict[str, dict[int, int]] = {}
    for label, table in tables().items():
        ids = table.rows(tournament).values_list("pk", flat=True)
        positions[label] = {pk: position for position, pk in enumerate(ids, start=1)}
        if positions[label]:
            yield {"table": label, "fields": list(table.fields), "rows": len(positions[label])}
        for row in table.rows(tournament).values(*table.fields).iterator(200):
            yield list(table.renumbered(row, lambda model, pk: positions[model][pk]).values())


def verify(file: IO[bytes]) -> None:
    """Refuse a file that is foreign, newer, damaged or too large, without touching the database."""
    for _ in _raw_lines(file):
        pass


def migrations_of(file: IO[bytes]) -> list[history.Key]:
    return _read_heading(next(_raw_lines(file)))


def lines_in(file: IO[bytes]) -> Iterator[tuple[Any, int]]:
    """Yield each parsed line after the heading, with its size in bytes."""
    return ((json.loads(line), len(line)) for line in islice(_raw_lines(file), 1, None))


@contextmanager
def errors_as_damage() -> Iterator[None]:
    """Report any failure to use a verified file as damage, unless it is the database's own."""
    try:
        yield
    except (BackupError, OperationalError):
        raise
    # The checksum matched, so the file was edited by hand, which can cause any exception.
    except Exception as error:
        raise BackupError(DAMAGED) from error


def _raw_lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    if file.read(2) != b"\x1f\x8b":
        raise BackupError(FOREIGN)
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            _read_heading(heading := packed.readline(MAX_HEADING))
            yield heading
            count = size = 0
            while line := packed.readline(MAX_LINE + 1):
                count, size = count + 1, size + len(line)
                if len(line) > MAX_LINE or count > MAX_LINES or size > MAX_UNPACKED:
                    raise BackupError(TOO_LARGE)
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise BackupError(DAMAGED) from None


def _read_heading(line: bytes) -> list[history.Key]:
    """Return the migrations that a heading names. Refuse a foreign or newer file."""
    try:
        heading = json.loads(line)
    except (ValueError, RecursionError):
        raise BackupError(FOREIGN) from None
    match heading:
        case {"tourney": str(), "format": int(number)} if number > FORMAT:
            raise BackupError(NEWER)
        case {"tourney": str(), "format": 1}:
            named = FORMAT_1_MIGRATIONS
        case {"tourney": str(), "format": 2, "migrations": dict(named)} if named:
            pass
        case _:
            raise BackupError(FOREIGN)
    migrations = sorted((app, str(name)) for app, name in named.items())
    if set(migrations) - history.graph().nodes.keys():
        raise BackupError(NEWER)
    return migrations
