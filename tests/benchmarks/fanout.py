"""The time from a DM's post to the last spectator's frame, beside two baselines.

python -m tests.benchmarks.fanout [--spectators N] [--rounds N] [--json]
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from statistics import median

from websockets.asyncio.client import connect

from tests.server import ROOT, Server, Visitor
from tourney.cli.serve import allow_many_sockets

CONSOLE = "/console/1/"
PATIENCE_SECONDS = 120


class Crowd:
    """Spectators, who note when the last of them has had a frame."""

    def __init__(self):
        self.sockets, self.readers = [], []
        self.waiting = set()
        self.all_in = asyncio.Event()
        self.lost = 0

    async def gather(self, address, size):
        for _ in range(size):
            socket = await connect(address, proxy=None, compression=None, ping_interval=None)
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
        """Milliseconds until everyone has the frame, and until `action` itself returned."""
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


async def time_tourney(module, spectators, rounds):
    """Each round rides the first pass of the sample with the app's dice, and undoes it untimed."""
    command = [sys.executable, "-m", module]
    with tempfile.TemporaryDirectory() as data, Server(data, "--demo", command=command) as server:
        dm = Visitor(server)

        async def post(address, **fields):
            status, text = await asyncio.to_thread(dm.post, address, **fields)
            assert status == 204, text

        dm.get(server.printed("Console"))
        await post(CONSOLE + "board/pace/", pace="instant")
        await post(CONSOLE + "matches/1/call/")
        crowd, times, frames = Crowd(), [], []
        await crowd.gather(server.printed("Board").replace("http", "ws") + "live/", spectators)
        for _ in range(rounds):
            times.append(await crowd.time(lambda: post(CONSOLE + "matches/1/passes/1/ride/")))
            frames.append(crowd.frame)
            undo = re.search(r'"([^"]+/undo/)"', dm.get(CONSOLE)[1])[1]
            await crowd.time(lambda undo=undo: post(undo))
        await crowd.disperse()
    return [median(column) for column in zip(*times, strict=True)], frames, crowd.lost


async def time_bare(frames, spectators):
    command = [sys.executable, "-m", "tests.benchmarks.bare"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            address = f"ws://127.0.0.1:{int(server.stdout.readline())}"
            crowd = Crowd()
            await crowd.gather(address + "/watch", spectators)
            async with connect(address, proxy=None, compression=None) as dm:
                times = [await crowd.time(lambda frame=frame: dm.send(frame)) for frame in frames]
            await crowd.disperse()
        finally:
            server.kill()
    return median(last for last, _ in times), crowd.lost


async def measure(spectators, rounds):
    (product, action), frames, lost = await time_tourney("tourney", spectators, rounds)
    baseline = await time_tourney("tests.benchmarks.per_consumer", spectators, rounds)
    bare, lost_bare = await time_bare(frames, spectators)
    return {
        "product_ms": round(product, 1),
        "per_consumer_ms": round(baseline[0][0], 1),
        "bare_ms": round(bare, 1),
        "lost": lost + baseline[2] + lost_bare,
        "action_ms": round(action, 1),
        "frame_bytes": round(median(len(frame.encode()) for frame in frames)),
        "spectators": spectators,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spectators", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    allow_many_sockets()
    found = asyncio.run(measure(options.spectators, options.rounds))
    if options.json:
        print(json.dumps(found))
        return
    for name, figure in found.items():
        print(f"{name:>16} {figure:>9,}")
    print(f"{found['per_consumer_ms'] / found['product_ms']:.1f} times sooner than per consumer.")


if __name__ == "__main__":
    main()
