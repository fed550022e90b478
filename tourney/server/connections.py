"""Keeps Daphne below the system's limit on sockets, past which its event loop would crash.

A browser leaves up to six connections open after a page has loaded. At the limit the longest idle
are closed, and newcomers wait in the system's queue until there is room.
"""

import time
from functools import partial
from heapq import nsmallest
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import tcp

from tourney.core.live.capacity import CAPACITY

IDLE_SECONDS = 1
"""A connection that was used more recently than this may be about to carry a request."""
CLOSE_BATCH_SIZE = 24
RETRY_SECONDS = 0.02


class Connection(tcp.Server):
    """An accepted connection that knows when it was last used."""

    def __init__(self, connections: set["Connection"], *args: Any) -> None:
        super().__init__(*args)
        self.connections = connections
        self.used_at = time.monotonic()
        connections.add(self)

    def doWrite(self) -> Any:  # noqa: N802
        self.used_at = time.monotonic()
        return super().doWrite()  # type: ignore[no-untyped-call]

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self.connections.discard(self)
        super().connectionLost(reason)

    @property
    def channel(self) -> Any:
        protocol: Any = self.protocol
        return protocol._channel

    @property
    def is_idle(self) -> bool:
        if self.disconnecting or isinstance(self.protocol, WebSocketProtocol):
            return False
        return not self.channel.requests and time.monotonic() - self.used_at > IDLE_SECONDS


class LimitedServer(Server):  # type: ignore[misc]
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        connections: set[Connection] = set()
        port.transport = partial(Connection, connections)
        port.doRead = partial(_accept, port, connections)


def _accept(port: Any, connections: set[Connection]) -> None:
    if (free := CAPACITY.connections - len(connections)) > 0:
        port.numberAccepts = min(port.numberAccepts, free)
        tcp.Port.doRead(port)  # type: ignore[no-untyped-call]
        return
    idle = [connection for connection in connections if connection.is_idle]
    for connection in nsmallest(CLOSE_BATCH_SIZE, idle, key=lambda each: each.used_at):
        # This flushes the buffer, and aborts if the client does not read it.
        connection.channel.timeoutConnection()
    port.stopReading()
    port.reactor.callLater(RETRY_SECONDS, port.startReading)
