"""Measures one server at convention scale: spectators, memory, size, reconnects and phones.

python -m tests.benchmarks.hall [crowd] [memory] [size] [storm] [phones] [--json]

Memory is read from /proc, so that part needs Linux.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from websockets.asyncio.client import connect

from tests.benchmarks.crowd import Crowd, Host
from tests.benchmarks.figures import report
from tests.support.server import ROOT, Server, Visitor, clean_environment
from tourney.cli.commands.serve import raise_open_file_limit

ROUNDS = 15
CROWD = 1_000
PASSES = 1_000
USUAL = (24, 60)
HALL = (64, 160)
GREAT = (240, 600)
PHONES = 300


@contextmanager
def serving(knights, matches, module="tourney"):
    """Give a server, its DM, and the match in progress after that many have been ridden."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "tests.benchmarks.history", str(knights), str(matches)]
        built = subprocess.check_output(command, cwd=ROOT, env=clean_environment(TOURNEY_DATA=data))
        with Server(data, command=[sys.executable, "-m", module]) as server:
            yield server, Host(server), int(built)


def kilobytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) * 1.024


async def crowd():
    found, watchers = {}, Crowd()
    with serving(*USUAL) as (_, dm, match):
        for size in (CROWD, 5 * CROWD):
            await watchers.gather(dm.board + "live/", size - len(watchers.sockets))
            passes = [await dm.ride_and_undo(watchers, match) for _ in range(9)]
            found[f"crowd_{size}_ms"] = median(last for last, _, _ in passes)
        await watchers.disperse()
    small, great = found.values()
    return found | {"crowd_ratio": great / small, "crowd_lost": watchers.lost}


async def memory():
    watchers, found = Crowd(), {}
    with serving(*USUAL) as (server, dm, match):
        await watchers.gather(dm.board + "live/", 1)
        for _ in range(ROUNDS):
            await dm.ride_and_undo(watchers, match)
        alone = kilobytes(server)
        await watchers.gather(dm.board + "live/", CROWD)
        for number in range(1, PASSES + 1):
            await dm.ride_and_undo(watchers, match)
            if number == ROUNDS:
                found["kb_a_spectator"] = (kilobytes(server) - alone) / CROWD
            if number in (PASSES // 10, PASSES // 2, PASSES):
                found[f"mb_after_{number}_passes"] = kilobytes(server) / 1000
        await watchers.disperse()
    return found


async def size():
    """Time passes, and separately those that end a match and so change the standings."""
    times = {}
    with serving(*USUAL) as usual, serving(*GREAT) as great:
        crowds = [Crowd(), Crowd()]
        tables = list(zip(("usual", "great"), (usual, great), crowds, strict=True))
        for _, (_, dm, _), watchers in tables:
            await watchers.gather(dm.board + "live/", 50)
        # The tournaments take turns, so that other load on the machine affects both.
        while min(map(len, times.values()), default=0) < ROUNDS or len(times) < 4:
            for name, (_, dm, match), watchers in tables:
                last, _, frame = await dm.ride_and_undo(watchers, match)
                kind = "last_pass" if "Victor" in frame or "Unhorsed" in frame else "pass"
                times.setdefault(f"{kind}_{name}_ms", []).append(last)
                await asyncio.sleep(0.2)
        await asyncio.gather(*(watchers.disperse() for watchers in crowds))
    found = {name: median(found) for name, found in sorted(times.items())}
    for kind in ("pass", "last_pass"):
        found[f"{kind}_ratio"] = found[f"{kind}_great_ms"] / found[f"{kind}_usual_ms"]
    return found


async def storm():
    """Reconnect every spectator at once to a restarted server while the DM rides a pass."""
    with serving(*USUAL, "tests.benchmarks.counting") as (server, dm, match):
        watchers, before, started = Crowd(), server.output.count("Drawn"), time.perf_counter()
        await asyncio.gather(*(watchers.arrive(dm.board + "live/") for _ in range(CROWD)))
        found = {"storm_ms": 1000 * (time.perf_counter() - started)}
        await asyncio.sleep(0.5)
        found["storm_renders"] = server.output.count("Drawn") - before
        await watchers.disperse()
        watchers = Crowd()
        arrivals = asyncio.gather(*(watchers.arrive(dm.board + "live/") for _ in range(CROWD)))
        while len(watchers.sockets) < CROWD // 10:
            await asyncio.sleep(0.005)
        started = time.perf_counter()
        await dm.tap(f"matches/{match}/passes/1/ride/")
        found["post_in_the_storm_ms"] = 1000 * (time.perf_counter() - started)
        await arrivals
        await watchers.disperse()
    return found


async def phones():
    """Fetch each phone's panel as commands.js does: staggered, unless its knight is affected."""

    async def phone(server, dm, knight):
        visitor, turn = Visitor(server), None
        await asyncio.to_thread(visitor.get, dm.players)
        await asyncio.to_thread(visitor.post, f"{dm.players}knights/{knight}/take/")

        async def refresh(after):
            await asyncio.sleep(after)
            await asyncio.to_thread(visitor.get, dm.players, **{"HX-Request": "true"})

        async with connect(dm.board + "pulse/", proxy=None) as socket:
            seated.append(seen := json.loads(await socket.recv())["revision"])
            async for frame in map_json(socket):
                is_first = knight in frame.get("first", [knight])
                if frame["revision"] > seen and (not turn or turn.done()):
                    wait = 0 if is_first else rng.uniform(0, frame["spread"] / 1000)
                    turn = asyncio.create_task(refresh(wait))
                seen = frame["revision"]

    async def map_json(socket):
        async for frame in socket:
            yield json.loads(frame)

    async def timed():
        passes = []
        for _ in range(ROUNDS):
            await asyncio.sleep(2)
            passes.append((await dm.ride_and_undo(board, match))[0])
        return median(passes)

    rng, seated, board, hands = Random(1), [], Crowd(), []
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(PHONES + 1))
    with serving(*HALL) as (server, dm, match):
        await board.gather(dm.board + "live/", 1)
        for knight in range(1, HALL[0] + 1):
            await dm.tap(f"knights/{knight}/seat/lend/")
        found = {"pass_with_no_phones_ms": await timed()}
        for number in range(1, PHONES + 1):
            hands.append(asyncio.create_task(phone(server, dm, number)))
            while len(seated) < number:
                await asyncio.sleep(0.01)
        found[f"pass_with_{PHONES}_phones_ms"] = await timed()
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
    return found


PARTS = {part.__name__: part for part in (crowd, memory, size, storm, phones)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    raise_open_file_limit()
    found = {}
    for part in options.parts:
        found |= asyncio.run(PARTS[part]())
    report(found, as_json=options.json, digits=2)


if __name__ == "__main__":
    main()
