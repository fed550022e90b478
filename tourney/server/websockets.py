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


def _always_true() -> bool:
    return True


class BroadcastWebSocket(WebSocketProtocol):  # type: ignore[misc]
    """Disconnects a client that has stopped reading. The client reconnects for a new snapshot.

    Twisted would buffer each frame and wait to be told that it can be written, which costs several
    times the write itself. So while nothing is buffered a frame goes straight to the system.
    The transport is made to report a full buffer, so Twisted calls `pauseProducing` at each
    buffered write and `resumeProducing` once the buffer is empty. Those calls track the backlog.
    """

    frames_behind = 1
    """The count starts at 1 because the handshake response is buffered as the socket opens."""

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # The request that was upgraded to this socket is still registered.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)
        # A `bufferSize` of 0 will not do: Twisted also reads by that size, and would see EOF.
        self.transport._isSendBufferFull = _always_true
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
        if binary or self.state != self.STATE_OPEN:
            super().serverSend(content, binary)
            return
        frame = _encode_frame(self.factory, content)
        sent = 0 if self.frames_behind else self.transport.writeSomeData(frame)
        if sent != len(frame):
            # Anything but a count is an error, which Twisted's own write will meet and handle.
            self.transport.write(frame[sent:] if isinstance(sent, int) else frame)

    def pauseProducing(self) -> None:  # noqa: N802
        self.frames_behind += 1
        if self.frames_behind > MAX_FRAMES_BEHIND:
            self.transport.abortConnection()

    def resumeProducing(self) -> None:  # noqa: N802
        self.frames_behind = 0

    def stopProducing(self) -> None:  # noqa: N802
        pass
