"""Daphne buffers whatever a client sends, and whatever it fails to read. These set the limits."""

import socket
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

MAX_FRAMES_BEHIND = 16
SEND_BUFFER_BYTES = 128 * 1024


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """A body past the limit is dropped as it comes, and Django refuses it by its length.

    Hanging up at once would be quicker, but a browser then shows no answer at all.
    """

    length = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        # Twisted would use a temporary file, which a full disk cannot give.
        self.content = BytesIO()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.length += len(data)
        if self.length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.content.write(data)
        else:
            self.content = BytesIO()

    def process(self) -> Any:
        if self.length:
            # A chunked request declares no length of its own.
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self.length])
        return super().process()


def bound_requests(factory: Any) -> None:
    build = factory.buildProtocol

    def build_bounded(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = BoundedRequest
        return protocol

    factory.buildProtocol = build_bounded


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Hangs up on a screen that has stopped reading. If it wakes, it connects for a new snapshot.

    Twisted asks a producer to pause at each write to a full buffer, and to resume once it is empty.
    """

    frames_behind = 0

    def onOpen(self) -> None:  # noqa: N802
        super().onOpen()
        # The request that was upgraded to this socket is still registered.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, streaming=True)
        # Left alone, the system would hold megabytes of stale frames before it let on.
        self.transport.getHandle().setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES
        )

    def pauseProducing(self) -> None:  # noqa: N802
        self.frames_behind += 1
        if self.frames_behind > MAX_FRAMES_BEHIND:
            self.transport.abortConnection()

    def resumeProducing(self) -> None:  # noqa: N802
        self.frames_behind = 0

    def stopProducing(self) -> None:  # noqa: N802
        pass
