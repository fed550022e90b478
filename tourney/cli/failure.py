"""How a command says no."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class Failure(Exception):
    """Ends the command with this one plain message, and no traceback."""


@contextmanager
def blaming(path: Path, *faults: type[Exception]) -> Iterator[None]:
    """Any of these faults, or one of the disk, is a failure told after the file's name."""
    try:
        yield
    except OSError as error:
        raise Failure(f"{path}: {error.strerror or error}.") from None
    except faults as fault:
        raise Failure(f"{path}: {fault}") from None
