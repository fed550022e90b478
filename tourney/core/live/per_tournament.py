"""A base for work that this process does for a tournament while any of its sockets is open."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Self, TypeVar

from tourney.core import pubsub

Member = TypeVar("Member")
Loop = Coroutine[Any, Any, None]

RUNNING: dict[tuple[type, int], Any] = {}


class PerTournament(ABC, Generic[Member]):
    """Each tournament has one instance, whose loops run from the first member to the last."""

    def __init__(self, tournament: int) -> None:
        self.tournament = tournament
        self.members: Counter[Member] = Counter()
        self.woken = asyncio.Event()
        self._tasks = [asyncio.create_task(loop) for loop in self.loops()]

    @abstractmethod
    def loops(self) -> list[Loop]: ...

    @classmethod
    @contextmanager
    def joined(cls, tournament: int, member: Member) -> Iterator[Self]:
        shared = RUNNING[cls, tournament] = RUNNING.get((cls, tournament)) or cls(tournament)
        shared.members[member] += 1
        try:
            yield shared
        finally:
            shared.members[member] -= 1
            if not shared.members[member]:
                del shared.members[member]
            if not shared.members:
                for task in RUNNING.pop((cls, tournament))._tasks:
                    pubsub.stop(task)
