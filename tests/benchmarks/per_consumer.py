"""Runs Tourney as a baseline in which each board queries and renders for itself."""

import json

from tests.support.patched import serve_after


def install_the_baseline():
    from channels.db import database_sync_to_async
    from channels.generic.websocket import AsyncWebsocketConsumer
    from django.urls import path

    from tourney.core.access.hosts import header
    from tourney.core.log.scope import ReadScope
    from tourney.core.models import Tournament
    from tourney.web.board.scenes import Board
    from tourney.web.sockets import socket_patterns

    class SelfServingBoard(AsyncWebsocketConsumer):
        async def connect(self):
            code = self.scope["url_route"]["kwargs"]["code"]
            self.tournament = (await Tournament.objects.aget(board_code=code)).pk
            await self.channel_layer.group_add(f"tournament.{self.tournament}", self.channel_name)
            await self.accept()
            await self.changed({})

        async def changed(self, message):
            await self.send(await self.frame())

        @database_sync_to_async
        def frame(self):
            scope = ReadScope.public(Tournament.objects.get(pk=self.tournament))
            content = Board("http", header(self.scope, b"host")).render(scope)
            return json.dumps({"revision": scope.revision, "content": content}, ensure_ascii=False)

    socket_patterns.insert(0, path("board/<code>/live/", SelfServingBoard.as_asgi()))


if __name__ == "__main__":
    serve_after(install_the_baseline)
