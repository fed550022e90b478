"""Rate-limits guesses at the DM's key and at a tournament's access codes."""

import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from tourney.core.access.codes import SECRET_IN_PATH
from tourney.server.middleware import reject

K = TypeVar("K")


MAX_GUESSES = 20
MINUTES = 5
MAX_ENTRIES = 10_000
MAX_SECRET_LENGTH = 100


def _put_lru(entries: dict[K, Any], key: K, value: Any) -> None:
    entries.pop(key, None)
    entries[key] = value
    if len(entries) > MAX_ENTRIES:
        del entries[next(iter(entries))]


class CodeThrottle:
    """ASGI middleware that limits wrong secrets from each IP address, over HTTP and WebSockets.

    Only different wrong secrets count, so a forgotten tab that retries an old one shuts nobody
    out. A secret that has worked from an address goes on working there.
    """

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application
        self.guesses: dict[str, dict[str, float]] = {}
        self.proven: dict[tuple[str, str], bool] = {}

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        found = SECRET_IN_PATH.match(scope["path"])
        client_ip = (scope.get("client") or [""])[0]
        if not found or (client_ip, secret := found[1][:MAX_SECRET_LENGTH]) in self.proven:
            await self.application(scope, receive, send)
            return
        if not self._may_guess(client_ip, secret):
            error = f"Too many wrong addresses. Wait {MINUTES} minutes, then scan the code again."
            await reject(scope, send, 429, error, retry_after=60 * MINUTES)
            return

        async def send_and_record(message: dict[str, Any]) -> None:
            if message["type"] == "websocket.accept" or message.get("status") in (200, 204, 302):
                self.guesses.get(client_ip, {}).pop(secret, None)
                _put_lru(self.proven, (client_ip, secret), True)
            await send(message)

        await self.application(scope, receive, send_and_record)

    def _may_guess(self, client_ip: str, secret: str) -> bool:
        """Count a guess before it is checked, so that parallel guesses cannot beat the limit."""
        now = time.monotonic()
        earlier = self.guesses.get(client_ip, {}).items()
        recent = {guess: at for guess, at in earlier if at > now - 60 * MINUTES}
        if len(recent) < MAX_GUESSES:
            recent.setdefault(secret, now)
        _put_lru(self.guesses, client_ip, recent)
        return secret in recent
