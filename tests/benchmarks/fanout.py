"""Measures the time from a DM's post to the last spectator's frame, beside two baselines.

python -m tests.benchmarks.fanout [--spectators N] [--rounds N] [--json]
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
from statistics import median

from websockets.asyncio.client import connect

from tests.benchmarks.crowd import Crowd, Host
from tests.benchmarks.figures import report
from tests.support.server import ROOT, Server
from tourney.cli.commands.serve import raise_open_file_limit

BASELINE_FRAMES = 1_000
"""The per-consumer server takes many seconds over a large crowd, so it rides fewer rounds."""


async def time_tourney(module, spectators, rounds):
    command = [sys.executable, "-m", module]
    with tempfile.TemporaryDirectory() as data, Server(data, "--demo", command=command) as server:
        dm, crowd = Host(server), Crowd()
        await dm.tap("matches/1/call/")
        await crowd.gather(dm.board + "live/", spectators)
        passes = [await dm.ride_and_undo(crowd) for _ in range(rounds)]
        await crowd.disperse()
    last, answered, frames = zip(*passes, strict=True)
    return (median(last), median(answered)), frames, crowd.lost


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
    bare, lost_bare = await time_bare(frames, spectators)
    few = max(1, min(rounds, BASELINE_FRAMES // spectators))
    baseline = await time_tourney("tests.benchmarks.per_consumer", spectators, few)
    return {
        "product_ms": product,
        "per_consumer_ms": baseline[0][0],
        "bare_ms": bare,
        "lost": lost + baseline[2] + lost_bare,
        "action_ms": action,
        "frame_bytes": round(median(len(frame.encode()) for frame in frames)),
        "spectators": spectators,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spectators", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    raise_open_file_limit()
    found = asyncio.run(measure(options.spectators, options.rounds))
    report(found, as_json=options.json)
    if not options.json:
        print(
            f"{found['per_consumer_ms'] / found['product_ms']:.1f} times sooner than per consumer."
        )


if __name__ == "__main__":
    main()
