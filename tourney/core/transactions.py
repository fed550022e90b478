"""A moment is one snapshot, or one hold of the lock: a time in which nobody else writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_current: ContextVar[object | None] = ContextVar("moment", default=None)


def current_token() -> object | None:
    return _current.get()


@contextmanager
def cache_token() -> Iterator[None]:
    """One that opens inside another ends the other, since it may write."""
    _current.set(object())
    try:
        yield
    finally:
        _current.set(None)
