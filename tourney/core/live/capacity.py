"""How many connections this process can hold, and how many of them may be live screens."""

import sys
from dataclasses import dataclass, field

WINDOWS_SOCKETS = 512
"""Daphne's event loop uses select(), which on Windows raises an error for any more than this."""

RESERVED_SOCKETS = 12
"""These are reserved for the listener, the event loop's own pair, and Redis."""
RESERVED_FILES = 200
"""These are reserved for the database and static files, where files and sockets share a limit."""
RESERVED_FOR_REQUESTS = 100
RESERVED_FOR_OFFICIALS = 20


def connection_limit() -> int:
    if sys.platform == "win32":
        return WINDOWS_SOCKETS - RESERVED_SOCKETS
    import resource

    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return max(files - RESERVED_FILES, files // 2)


@dataclass
class Capacity:
    """Each screen holds one connection. Some stay free for requests and for the DM's screens."""

    connections: int = sys.maxsize
    screens: set[object] = field(default_factory=set)

    @property
    def phones(self) -> int:
        """Return the number of screens at which players and spectators are refused."""
        reserved = RESERVED_FOR_REQUESTS + RESERVED_FOR_OFFICIALS
        return max(self.connections - reserved, self.connections // 2)

    @property
    def is_full(self) -> bool:
        return len(self.screens) >= self.phones

    @property
    def is_small(self) -> bool:
        """Check whether a large audience could reach the limit, so that it is worth printing."""
        return self.connections < WINDOWS_SOCKETS

    def admit(self, screen: object, *, is_official: bool) -> bool:
        """Count a screen in, if there is room. The DM's and marshals' screens have a reserve."""
        if has_room := len(self.screens) < self.phones + RESERVED_FOR_OFFICIALS * is_official:
            self.screens.add(screen)
        return has_room


CAPACITY = Capacity()
"""The `tourney` command sets its limit as it starts."""
