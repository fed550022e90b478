"""Opening the joust files that `tourney joust` and `tourney odds` are given."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from lists.rules.joust_file import BadFile
from tourney.cli.failure import Failure

T = TypeVar("T")

MAX_BYTES = 1_000_000


def with_file(path: Path, use: Callable[[object], T]) -> T:
    """What `use` makes of its JSON. Any fault is told in one line, after the file's name."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise BadFile(f"A joust file has at most {MAX_BYTES:,} bytes.")
        return use(json.loads(content))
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
