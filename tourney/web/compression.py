"""Compresses what a phone first loads: its page, styles, scripts and shields."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.decorators import async_only_middleware

from tourney.web.commands import is_htmx

PLACES = ("/join/", "/static/", "/arms/")
KINDS = ("text/", "image/svg+xml")

Handler = Callable[[HttpRequest], Awaitable[Any]]


@async_only_middleware
def compress(get_response: Handler) -> Handler:
    """This runs on the event loop, so large downloads and live refreshes are left alone."""
    gzip = GZipMiddleware(get_response)

    async def middleware(request: HttpRequest) -> Any:
        response = await get_response(request)
        is_wanted = request.method == "GET" and request.path.startswith(PLACES)
        is_text = response.status_code == 200 and response.get("Content-Type", "").startswith(KINDS)
        if not is_wanted or not is_text or is_htmx(request):
            return response
        if response.streaming:
            # Django would make each chunk a gzip member, and Chrome reads only the first.
            body = b"".join([chunk async for chunk in response])
            response = HttpResponse(body, headers=response.headers)
        return gzip.process_response(request, response)

    return middleware
