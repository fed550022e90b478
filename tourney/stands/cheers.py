"""Cheers. They are no part of the game: nothing is stored, and none takes a lock or a thread.

A cheer is a knight's id, sent up a socket that is open already. It costs one addition. The sums go
out to the boards a few times a second, however many cheered, by way of the channel layer so that
every process hears them.
"""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import ClassVar

from channels.db import database_sync_to_async

from knights.models import Knight
from tourney.core import pubsub
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament
from tourney.stands.token_bucket import CHEERS_A_SHOUT

BEAT_SECONDS = 0.4
MAX_HEARERS = 60
"""Telling more boards than this would cost the DM time. The room's own come first."""

Send = Callable[[str], Awaitable[None]]


@database_sync_to_async
def _cheerable(tournament: int) -> set[int]:
    scope = ReadScope(Tournament.objects.get(pk=tournament))
    return set(scope.rows(Knight).values_list("id", flat=True)) if scope.settings.cheers else set()


class CheerAggregator:
    """The cheering at one tournament, in this process."""

    _open: ClassVar[dict[int, "CheerAggregator"]] = {}

    def __init__(self, tournament: int) -> None:
        self.group = f"cheers.{tournament}"
        self.tournament = tournament
        self.present = 0
        self.hearers: dict[Send, bool] = {}
        """Each board, and whether it is the room's own."""
        self.shouted: Counter[int] = Counter()
        self.stirred = asyncio.Event()
        self.tasks = [
            asyncio.create_task(self._gather()),
            asyncio.create_task(pubsub.follow(self.group, self._tell)),
        ]

    @classmethod
    def join(cls, tournament: int) -> "CheerAggregator":
        if tournament not in cls._open:
            cls._open[tournament] = cls(tournament)
        cls._open[tournament].present += 1
        return cls._open[tournament]

    def leave(self, send: Send) -> None:
        self.hearers.pop(send, None)
        self.present -= 1
        if not self.present:
            for task in self._open.pop(self.tournament).tasks:
                pubsub.stop(task)

    def cheer(self, text: str) -> None:
        for knight in text.split(" ", CHEERS_A_SHOUT)[:CHEERS_A_SHOUT]:
            if len(knight) < 10 and knight.isdecimal():
                self.shouted[int(knight)] += 1
                self.stirred.set()

    async def _gather(self) -> None:
        while True:
            await self.stirred.wait()
            self.stirred.clear()
            shouted, self.shouted = self.shouted, Counter()
            # With the database or the layer away, a cheer is not worth keeping.
            with suppress(Exception):
                knights = await _cheerable(self.tournament)
                if cheers := {str(k): n for k, n in shouted.items() if k in knights}:
                    message = {"type": "cheers", "cheers": cheers}
                    await pubsub.layer().group_send(self.group, message)
            await asyncio.sleep(BEAT_SECONDS)

    async def _tell(self, message: pubsub.Message) -> None:
        if not message:
            return
        frame = json.dumps({"cheers": message["cheers"]})
        for send in sorted(self.hearers, key=self.hearers.__getitem__, reverse=True)[:MAX_HEARERS]:
            await send(frame)
