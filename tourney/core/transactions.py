"""Gives each read snapshot or write lock a token, so the cache knows that nobody else wrote."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_current: ContextVar[object | None] = ContextVar("moment", default=None)


def current_token() -> object | None:
    return _current.get()


@contextmanager
def cache_token() -> Iterator[None]:
    """Start a new cache token. A nested block may write, so it invalidates the outer token."""
    _current.set(object())
    try:
        yield
    finally:
        _current.set(None)
