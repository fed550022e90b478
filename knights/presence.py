"""Which seated phones are connected. Coming and going is no news, so it redraws no screen."""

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
    """The phones at one tournament in this process, which are all reported in one write."""

    _open: ClassVar[dict[int, "Presence"]] = {}

    def __init__(self, tournament: int) -> None:
        self.tournament = tournament
        self.phones: Counter[str] = Counter()
        self.task = asyncio.create_task(self._run())

    @classmethod
    def join(cls, tournament: int, phone: str) -> None:
        if tournament not in cls._open:
            cls._open[tournament] = cls(tournament)
        cls._open[tournament].phones[phone] += 1

    @classmethod
    def leave(cls, tournament: int, phone: str) -> None:
        presence = cls._open[tournament]
        presence.phones -= Counter([phone])
        if not presence.phones:
            cls._open.pop(tournament).task.cancel()

    async def _run(self) -> None:
        while True:
            await database_sync_to_async(self._report)(set(self.phones))
            await asyncio.sleep(REPORT_SECONDS)

    def _report(self, phones: set[str]) -> None:
        with suppress(DatabaseError):
            seats = Seat.objects.filter(knight__tournament=self.tournament)
            if here := [pk for pk, phone in seats.values_list("pk", "phone") if phone in phones]:
                with WRITE_LOCK:
                    Seat.objects.filter(pk__in=here).update(seen_at=timezone.now())
