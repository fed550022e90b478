"""A rate limit that is counted in this process's memory."""

import threading
import time
from collections.abc import Hashable

from cachetools import LRUCache

MAX_CALLERS = 10_000


class RateLimit:
    """Lets each caller have `count` events at a time, each of which expires after `seconds`.

    With `in_turn`, an event's time starts only when the one before has expired. That makes a token
    bucket, which allows a burst and then one event every `seconds`.
    """

    def __init__(self, count: int, seconds: float, *, in_turn: bool = False) -> None:
        self.count, self.seconds, self.in_turn = count, seconds, in_turn
        self._expiries: LRUCache[Hashable, dict[Hashable, float]] = LRUCache(MAX_CALLERS)
        self._lock = threading.Lock()

    def allows(self, caller: Hashable, event: Hashable = None) -> bool:
        """Count an event, if there is room for it. Repeats of a named `event` count once."""
        event, now = event or object(), time.monotonic()
        with self._lock:
            live = {e: at for e, at in self._expiries.get(caller, {}).items() if at > now}
            if len(live) < self.count:
                start = max(live.values(), default=now) if self.in_turn else now
                live.setdefault(event, start + self.seconds)
            self._expiries[caller] = live
            return event in live

    def refund(self, caller: Hashable, event: Hashable) -> None:
        with self._lock:
            self._expiries.get(caller, {}).pop(event, None)
