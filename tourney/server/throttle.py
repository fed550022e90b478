"""Slows down anyone who guesses at the DM's key or at a tournament's codes."""

import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from tourney.core.access.codes import SECRET_IN_PATH
from tourney.server.middleware import turn_away

K = TypeVar("K")


MAX_GUESSES = 20
MINUTES = 5
REMEMBERED = 10_000
LONGEST_SECRET = 100


def _remember(things: dict[K, Any], key: K, value: Any) -> None:
    things.pop(key, None)
    things[key] = value
    if len(things) > REMEMBERED:
        del things[next(iter(things))]


class CodeThrottle:
    """ASGI middleware, for pages and sockets alike.

    Only different wrong secrets count, so a forgotten tab that retries an old one shuts nobody
    out. A secret that has worked from an address goes on working there.
    """

    def __init__(self, application: Callable[..., Awaitable[None]]) -> None:
        self.application = application
        self.guesses: dict[str, dict[str, float]] = {}
        self.proven: dict[tuple[str, str], bool] = {}

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        found = SECRET_IN_PATH.match(scope["path"])
        caller = (scope.get("client") or [""])[0]
        if not found or (caller, secret := found[1][:LONGEST_SECRET]) in self.proven:
            await self.application(scope, receive, send)
            return
        if not self._may_guess(caller, secret):
            words = f"Too many wrong addresses. Wait {MINUTES} minutes, then scan the code again."
            await turn_away(scope, send, 429, words, retry_after=60 * MINUTES)
            return

        async def watch(message: dict[str, Any]) -> None:
            if message["type"] == "websocket.accept" or message.get("status") in (200, 204, 302):
                self.guesses.get(caller, {}).pop(secret, None)
                _remember(self.proven, (caller, secret), True)
            await send(message)

        await self.application(scope, receive, watch)

    def _may_guess(self, caller: str, secret: str) -> bool:
        """A guess is counted before it is judged, or a thousand could be sent at once."""
        now = time.monotonic()
        earlier = self.guesses.get(caller, {}).items()
        recent = {guess: at for guess, at in earlier if at > now - 60 * MINUTES}
        if len(recent) < MAX_GUESSES:
            recent.setdefault(secret, now)
        _remember(self.guesses, caller, recent)
        return secret in recent
