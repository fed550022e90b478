"""The two sockets. They carry nothing that a spectator may not know, and take only cheers."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.http import QueryDict
from django.urls import re_path

from knights.presence import Presence
from lists.selectors.state import TournamentState
from tourney.core.access.hosts import header
from tourney.core.access.sessions import session_in
from tourney.core.live import boards
from tourney.core.live.broadcast import Audience, Broadcaster, Subscriber
from tourney.core.live.capacity import CAPACITY
from tourney.core.log.scope import ReadScope
from tourney.core.models import Tournament
from tourney.core.models.projector import REPORT_SECONDS
from tourney.stands.cheers import CheerAggregator
from tourney.stands.token_bucket import TokenBucket
from tourney.web.board.scenes import Board, board_key, board_list
from tourney.web.public import Public

TOO_LOUD = 4008
FULL = 4013
A_TABLE_OF_SCREENS = 10
MS_A_SCREEN = 100


@dataclass(frozen=True)
class Pulse:
    """Consoles and phones are told only the revision, and fetch their own private panels.

    A hall of phones would all ask at once. So they are given a time to spread themselves over, and
    the knights whose phones should not wait.
    """

    def frame(self, scope: ReadScope, crowd: int) -> dict[str, Any]:
        if crowd <= A_TABLE_OF_SCREENS:
            return {}
        first = sorted(Public(TournamentState(scope)).in_the_news)
        return {"spread": (crowd - A_TABLE_OF_SCREENS) * MS_A_SCREEN, "first": first}


class PulseSocket(AsyncWebsocketConsumer):
    # The room holds the one subscription, so a socket needs no channel of its own.
    channel_layer_alias = "none"
    watcher: Subscriber | None = None
    bucket: TokenBucket | None = None
    hears_cheers = False
    phone = ""
    has_hung_up = False

    async def audience(self, *, invites: bool) -> Audience:
        return Pulse()

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        if not (tournament := await Tournament.objects.on_board(code).afirst()):
            await self.close()
            return
        await self.accept()
        session = session_in(header(cast(Any, self.scope), b"cookie"))
        is_marshal = str(tournament.pk) in session.get("marshal", {})
        if not CAPACITY.admit(self, is_official=is_marshal or code == tournament.board_code):
            await self.close(FULL)
            return
        self.tournament = tournament.pk
        audience = await self.audience(invites=code == tournament.board_code)
        self.watcher = Subscriber(audience, self.send, code, self._hang_up)
        Broadcaster.join(self.tournament, self.watcher)
        if phone := session.get("phone"):
            self.phone = phone
            Presence.join(self.tournament, phone)
        self.roar, self.bucket = CheerAggregator.join(self.tournament), TokenBucket()
        if self.hears_cheers:
            self.roar.hearers[self.send] = code == tournament.board_code

    async def _hang_up(self) -> None:
        if not self.has_hung_up:
            self.has_hung_up = True
            self.roar.hearers.pop(self.send, None)
            self.bucket = None
            await self.close()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels spends a task and a visit to the database's thread on each message that it
        dispatches, so cheers are taken out before it sees them."""

        async def all_but_cheers() -> Any:
            while (message := await receive())["type"] == "websocket.receive":
                await self._hear(message.get("text") or "")
            return message

        try:
            await super().__call__(scope, all_but_cheers, send)
        finally:
            CAPACITY.screens.discard(self)

    async def _hear(self, text: str) -> None:
        if self.bucket and self.bucket.shout():
            self.roar.cheer(text)
        elif self.bucket and self.bucket.is_flooding:
            self.bucket = None
            await self.close(TOO_LOUD)

    async def disconnect(self, code: int) -> None:
        if self.phone:
            Presence.leave(self.tournament, self.phone)
        if self.watcher:
            Broadcaster.leave(self.tournament, self.watcher)
            self.roar.leave(self.send)


class BoardSocket(PulseSocket):
    reporter: asyncio.Task[None] | None = None
    hears_cheers = True

    async def audience(self, *, invites: bool) -> Audience:
        scope: Any = self.scope
        secure = header(scope, b"origin").startswith("https:")
        query = QueryDict(scope.get("query_string"))
        key, is_overlay = board_key(query) if invites else "", "overlay" in query
        enrol = database_sync_to_async(boards.enrol)
        if key and await enrol(self.tournament, key, is_overlay=is_overlay):
            self.reporter = asyncio.create_task(self._report(key))
        else:
            key = ""
        scheme, host = "https" if secure else "http", header(scope, b"host")
        return Board(scheme, host, invites, key, is_overlay, board_list(query))

    async def _report(self, key: str) -> None:
        while True:
            await asyncio.sleep(REPORT_SECONDS)
            with suppress(DatabaseError):
                if not await database_sync_to_async(boards.report)(self.tournament, key):
                    # It was forgotten while the laptop slept, and enrols again as it reconnects.
                    await self.close()

    async def disconnect(self, code: int) -> None:
        if self.reporter:
            self.reporter.cancel()
        await super().disconnect(code)


class NoSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


_CONSUMERS: dict[str, Any] = {
    r"^board/(?P<code>\w+)/live/$": BoardSocket,
    r"^board/(?P<code>\w+)/pulse/$": PulseSocket,
    r"": NoSocket,
}
socket_patterns: list[Any] = [re_path(at, socket.as_asgi()) for at, socket in _CONSUMERS.items()]
