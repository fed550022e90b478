"""A WebSocket protocol for broadcasting to thousands of clients, some of which may stall."""

import socket
from functools import lru_cache
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MAX_FRAMES_BEHIND = 16
SEND_BUFFER_BYTES = 128 * 1024
MAX_BYTES_PER_READ = 1024
"""A client sends only pongs and cheers, and this is about half a minute of them."""


@lru_cache(maxsize=16)
def _encode_frame(factory: Any, text: str) -> bytes:
    frame: bytes = factory.prepareMessage(text.encode(), doNotCompress=True).payloadHybi
    return frame


class BroadcastWebSocket(WebSocketProtocol):  # type: ignore[misc]
    """Disconnects a client that has stopped reading. The client reconnects for a new snapshot."""

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # The request that was upgraded to this socket is still registered.
        self.transport.unregisterProducer()
        # By default the kernel would buffer megabytes of stale frames before a write blocked.
        handle = self.transport.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """Drop a client that floods us, since parsing thousands of frames would block the rest."""
        if len(data) > MAX_BYTES_PER_READ and self.state != self.STATE_CONNECTING:
            self.transport.abortConnection()
        else:
            super().dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        """Send a frame of text, which is all that our consumers send, unless we are closing."""
        if self.state == self.STATE_OPEN:
            self.transport.write_now(_encode_frame(self.factory, content))
            if self.transport.writes_behind > MAX_FRAMES_BEHIND:
                self.dropConnection(abort=True)
