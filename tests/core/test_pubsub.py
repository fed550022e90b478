"""Tests that a process stays subscribed only while it has screens connected."""

import asyncio

from asgiref.sync import async_to_sync
from channels.layers import InMemoryChannelLayer
from channels.testing import WebsocketCommunicator

from tests.support.cast import Cast
from tourney.asgi import application
from tourney.core import pubsub


class SlowToCancelLayer(InMemoryChannelLayer):
    """A channel layer that ignores each wait's first cancellation, as the Redis client may."""

    def __init__(self):
        super().__init__()
        self.listeners = set()

    async def receive(self, channel):
        self.listeners.add(asyncio.current_task())
        try:
            return await super().receive(channel)
        except asyncio.CancelledError:
            return await super().receive(channel)


def test_the_last_screen_to_leave_ends_every_subscription(transactional_db, monkeypatch):
    address, layer = Cast().board + "live/", SlowToCancelLayer()
    monkeypatch.setattr(pubsub, "layer", lambda: layer)

    @async_to_sync
    async def visit():
        board = WebsocketCommunicator(application, address, [(b"host", b"127.0.0.1")])
        await board.connect(timeout=20)
        await board.receive_from(timeout=20)
        await board.disconnect(timeout=20)
        return await asyncio.wait(layer.listeners, timeout=20)

    ended, lingering = visit()
    assert (len(ended), lingering) == (2, set())
