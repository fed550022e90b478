"""Splits what is too long for the board into pages of even length."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def paginate(items: Sequence[T], per_page: int) -> list[Sequence[T]]:
    count = -(-len(items) // per_page)
    size = -(-len(items) // count) if count else 1
    return [items[start : start + size] for start in range(0, len(items), size)]
