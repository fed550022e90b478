"""Records which seated phones are connected, without refreshing any screen."""

import asyncio

from channels.db import database_sync_to_async

from knights.actions.seats import mark_seen
from knights.models import REPORT_SECONDS
from tourney.core.live.per_tournament import Loop, PerTournament


class Presence(PerTournament[str]):
    """A heartbeat that marks all of a tournament's phones in this process as seen, in one write."""

    def loops(self) -> list[Loop]:
        return [self._run()]

    async def _run(self) -> None:
        while True:
            await database_sync_to_async(mark_seen)(self.tournament, set(self.members))
            await asyncio.sleep(REPORT_SECONDS)
