"""Daphne's socket, fitted for sending one frame to thousands, some of whom have stopped reading."""

import socket
from functools import lru_cache
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MAX_FRAMES_BEHIND = 16
SEND_BUFFER_BYTES = 128 * 1024
MAX_BYTES_A_READ = 1024
"""A screen sends only pongs and cheers, and this is about half a minute of them."""


@lru_cache(maxsize=16)
def _framed(factory: Any, text: str) -> bytes:
    frame: bytes = factory.prepareMessage(text.encode(), doNotCompress=True).payloadHybi
    return frame


def _always() -> bool:
    return True


class CrowdSocket(WebSocketProtocol):  # type: ignore[misc]
    """Hangs up on a screen that has stopped reading. If it wakes, it connects for a new snapshot.

    Twisted would buffer each frame and wait to be told that it can be written, which costs several
    times the write itself. So while nothing is buffered a frame goes straight to the system.
    If its buffer is always "full", Twisted says "pause" at each buffered write and "resume" once
    all have gone, and that is how we know.
    """

    frames_behind = 1
    """The handshake's answer is in the buffer as the socket opens."""

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # The request that was upgraded to this socket is still registered.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)
        # Not by a `bufferSize` of 0: Twisted reads by that size too, and would hear a hang-up.
        self.transport._isSendBufferFull = _always
        # Left alone, the system would hold megabytes of stale frames before it let on.
        handle = self.transport.getHandle()
        handle.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        """One full read can hold thousands of frames, and everyone would wait while we parsed."""
        if len(data) > MAX_BYTES_A_READ and self.state != self.STATE_CONNECTING:
            self.transport.abortConnection()
        else:
            super().dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:  # noqa: N802
        if binary or self.state != self.STATE_OPEN:
            super().serverSend(content, binary)
            return
        frame = _framed(self.factory, content)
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
