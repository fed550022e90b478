"""The two sockets. Both only push, and both carry nothing that a spectator may not know."""

from dataclasses import dataclass
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import re_path

from tourney.core.hosts import header
from tourney.core.live import Audience, Room, Watcher
from tourney.core.models import Tournament
from tourney.core.sight import Sight
from tourney.screens.scenes import Board


@dataclass(frozen=True)
class Pulse:
    """Consoles and phones are told only the revision, and fetch their own private panels."""

    def render(self, sight: Sight) -> None:
        return None


class PulseSocket(AsyncWebsocketConsumer):
    # The room holds the one subscription, so a socket needs no channel of its own.
    channel_layer_alias = "none"
    watcher: Watcher | None = None

    def audience(self, *, invites: bool) -> Audience:
        return Pulse()

    async def connect(self) -> None:
        code = self.scope["url_route"]["kwargs"]["code"]
        if not (tournament := await Tournament.objects.on_board(code).afirst()):
            await self.close()
            return
        await self.accept()
        audience = self.audience(invites=code == tournament.board_code)
        self.tournament, self.watcher = tournament.pk, Watcher(audience, self.send)
        Room.join(self.tournament, self.watcher)

    async def disconnect(self, code: int) -> None:
        if self.watcher:
            Room.leave(self.tournament, self.watcher)


class BoardSocket(PulseSocket):
    def audience(self, *, invites: bool) -> Audience:
        scope: Any = self.scope
        secure = header(scope, b"origin").startswith("https:")
        return Board("https" if secure else "http", header(scope, b"host"), invites)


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
