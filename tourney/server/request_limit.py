"""Limits the size of request bodies, which Daphne would otherwise buffer without limit."""

from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Discards an oversized body as it arrives. Django then refuses the request by its length.

    Hanging up at once would be quicker, but a browser then shows no answer at all.
    """

    length = 0

    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        # Twisted would use a temporary file, which fails on a full disk.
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
