"""Records which seated phones are connected, without refreshing any screen."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import ClassVar

from channels.db import database_sync_to_async
from django.db import DatabaseError
from django.utils import timezone

from knights.models import Seat
from knights.models.seat import REPORT_SECONDS
from tourney.core.log.locks import WRITE_LOCK


class Presence:
    """A heartbeat that marks all of a tournament's phones in this process as seen, in one write."""

    _active: ClassVar[dict[int, "Presence"]] = {}

    def __init__(self, tournament: int) -> None:
        self.tournament = tournament
        self.phones: Counter[str] = Counter()
        self.task = asyncio.create_task(self._run())

    @classmethod
    def join(cls, tournament: int, phone: str) -> None:
        if tournament not in cls._active:
            cls._active[tournament] = cls(tournament)
        cls._active[tournament].phones[phone] += 1

    @classmethod
    def leave(cls, tournament: int, phone: str) -> None:
        presence = cls._active[tournament]
        presence.phones -= Counter([phone])
        if not presence.phones:
            cls._active.pop(tournament).task.cancel()

    async def _run(self) -> None:
        while True:
            await database_sync_to_async(self._mark_seen)(set(self.phones))
            await asyncio.sleep(REPORT_SECONDS)

    def _mark_seen(self, phones: set[str]) -> None:
        with suppress(DatabaseError):
            seats = Seat.objects.filter(knight__tournament=self.tournament)
            if ids := [pk for pk, phone in seats.values_list("pk", "phone") if phone in phones]:
                with WRITE_LOCK:
                    Seat.objects.filter(pk__in=ids).update(seen_at=timezone.now())
