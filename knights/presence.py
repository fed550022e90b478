"""Records which seated phones are connected, without refreshing any screen."""

import asyncio
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import DatabaseError
from django.utils import timezone

from knights.models import Seat
from knights.models.seat import REPORT_SECONDS
from tourney.core.live.per_tournament import Loop, PerTournament
from tourney.core.log.locks import WRITE_LOCK


class Presence(PerTournament[str]):
    """A heartbeat that marks all of a tournament's phones in this process as seen, in one write."""

    def loops(self) -> list[Loop]:
        return [self._run()]

    async def _run(self) -> None:
        while True:
            await database_sync_to_async(self._mark_seen)(set(self.members))
            await asyncio.sleep(REPORT_SECONDS)

    def _mark_seen(self, phones: set[str]) -> None:
        with suppress(DatabaseError):
            seats = Seat.objects.filter(character__tournament=self.tournament)
            if ids := [pk for pk, phone in seats.values_list("pk", "phone") if phone in phones]:
                with WRITE_LOCK:
                    Seat.objects.filter(pk__in=ids).update(seen_at=timezone.now())
