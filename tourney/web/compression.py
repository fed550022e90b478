"""Middleware that gzips what a phone first loads: its page, styles, scripts and shields."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.decorators import async_only_middleware

from tourney.web.commands import is_htmx

PATH_PREFIXES = ("/join/", "/static/", "/arms/")
CONTENT_TYPES = ("text/", "image/svg+xml")

Handler = Callable[[HttpRequest], Awaitable[Any]]


@async_only_middleware
def compress(get_response: Handler) -> Handler:
    """Gzip on the event loop, skipping large downloads and live refreshes so as not to block it."""
    gzip = GZipMiddleware(get_response)

    async def middleware(request: HttpRequest) -> Any:
        response = await get_response(request)
        is_wanted = request.method == "GET" and request.path.startswith(PATH_PREFIXES)
        kind = response.get("Content-Type", "")
        is_text = response.status_code == 200 and kind.startswith(CONTENT_TYPES)
        if not is_wanted or not is_text or is_htmx(request):
            return response
        if response.streaming:
            # Django would make each chunk a gzip member, and Chrome reads only the first.
            body = b"".join([chunk async for chunk in response])
            response = HttpResponse(body, headers=response.headers)
        return gzip.process_response(request, response)

    return middleware
