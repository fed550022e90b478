"""What every page and socket passes before Django sees it: the check of its host, and a proxy."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from tourney.core.access.hosts import header, ip_address, is_own_host


async def turn_away(
    scope: dict[str, Any], send: Any, status: int, words: str, retry_after: int = 0
) -> None:
    """Refuse a page or a socket before Django has seen it."""
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    headers += [(b"retry-after", b"%d" % retry_after)] if retry_after else []
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": words.encode()})


class OwnHostsOnly:
    """ASGI middleware: refuses a foreign Host, and a socket that another site's page opens."""

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        host, origin = header(scope, b"host"), header(scope, b"origin")
        is_foreign = scope["type"] == "websocket" and origin and origin.partition("://")[2] != host
        if is_foreign or not is_own_host(host):
            words = "Tourney does not answer to that host name. Add it to TOURNEY_HOSTS."
            await turn_away(scope, send, 400, words)
        else:
            await self.application(scope, receive, send)


class BehindProxy:
    """ASGI middleware: with TOURNEY_URL, takes the caller's address and scheme from the proxy.

    Only the last address is the proxy's own word. Any before it came from the caller.
    """

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if settings.TOURNEY_URL:
            if caller := ip_address(header(scope, b"x-forwarded-for").rpartition(",")[2].strip()):
                scope = scope | {"client": [str(caller), 0]}
            if header(scope, b"x-forwarded-proto") == "https":
                scope = scope | {"scheme": "wss" if scope["type"] == "websocket" else "https"}
        await self.application(scope, receive, send)
