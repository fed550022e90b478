"""Runs `tourney` under Windows's limit on any system: select() fails above 512 sockets."""

import asyncio
import selectors
import sys

from tourney.core.live import capacity

COMMAND = (sys.executable, "-m", "tests.support.capped")


class WindowsSelector(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > capacity.WINDOWS_SOCKETS:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


if __name__ == "__main__":
    from tourney.cli import main

    selectors.DefaultSelector = WindowsSelector
    asyncio.new_event_loop = asyncio.SelectorEventLoop
    capacity.connection_limit = lambda: capacity.WINDOWS_SOCKETS - capacity.RESERVED_SOCKETS
    sys.exit(main())
