"""Simulates spectators' sockets, and a DM who repeats one pass while they watch."""

import asyncio
import re
import time

from websockets.asyncio.client import connect

from tests.support.console import Console

PATIENCE_SECONDS = 120
AT_A_TIME = 100


class Crowd:
    """Spectator sockets that record when the last of them has received a frame."""

    def __init__(self):
        self.sockets, self.readers = [], []
        self.waiting = set()
        self.all_in = asyncio.Event()
        self.lost = 0

    async def gather(self, address, size):
        for left in range(size, 0, -AT_A_TIME):
            await asyncio.gather(*(self.arrive(address) for _ in range(min(left, AT_A_TIME))))

    async def arrive(self, address):
        quietly = {"proxy": None, "compression": None, "ping_interval": None}
        socket = await connect(address, open_timeout=PATIENCE_SECONDS, **quietly)
        await socket.recv()
        self.sockets.append(socket)
        self.readers.append(asyncio.create_task(self._read(socket)))

    async def _read(self, socket):
        async for frame in socket:
            if '"content"' in frame[:64] and socket in self.waiting:
                self.waiting.remove(socket)
                if not self.waiting:
                    self.frame, self.finished = frame, time.perf_counter()
                    self.all_in.set()

    async def time(self, action):
        """Return the milliseconds until all have the frame, and until `action` returned."""
        self.waiting = set(self.sockets)
        self.all_in.clear()
        started = time.perf_counter()
        await action()
        answered = time.perf_counter()
        try:
            await asyncio.wait_for(self.all_in.wait(), PATIENCE_SECONDS)
        except TimeoutError:
            self.lost += len(self.waiting)
            self.finished = time.perf_counter()
        return 1000 * (self.finished - started), 1000 * (answered - started)

    async def disperse(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets), *self.readers)


class Host(Console):
    """A DM's console whose board is set to the instant pace."""

    def __init__(self, server):
        super().__init__(server)
        page = self.page("table/")
        board = re.search(r'id="board-link"[^>]* href="([^"]+)"', page)[1]
        self.board = server.origin.replace("http", "ws") + board
        self.players = re.search(r'id="players-link"[^>]* href="[^"]+(/join/[^"]+)"', page)[1]
        self.do("board/pace/", pace="instant")

    async def tap(self, address):
        await asyncio.to_thread(self.do, address)

    async def ride_and_undo(self, crowd, match=1):
        """Ride the first pass and undo it. Return the ride's two timings and its frame."""
        times = await crowd.time(lambda: self.tap(f"matches/{match}/passes/1/ride/"))
        frame = crowd.frame
        undo = self.undo_address("customs/")
        await crowd.time(lambda: self.tap(undo))
        return *times, frame
