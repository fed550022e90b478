"""The error that ends a command with a one-line message."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Failure(Exception):
    """Ends the command with this one plain message, and no traceback."""


@contextmanager
def file_errors_as_failures(path: Path, *error_types: type[Exception]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"{path}: {error.strerror or error}.") from None
    except error_types as error:
        raise Failure(f"{path}: {error}") from None
