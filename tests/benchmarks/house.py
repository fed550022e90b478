"""Compares the processor time of a pass under each house joust with a built-in one's.

python -m tests.benchmarks.house [--json]
"""

import argparse
import time
from random import Random
from statistics import median

from lists.systems.base import Rider
from lists.systems.combat import Combat
from lists.systems.house.files import JOUSTS
from lists.systems.registry import SYSTEMS
from tests.benchmarks.figures import report

BUILT_IN = ("adnd1", "adnd2", "hero", "5e", "chainmail")
ROUNDS = 9
MATCHES = 60


def microseconds_a_pass(system):
    """Ride whole matches between two stock knights of level 6, with the judging of each pass."""
    riders = tuple(Rider(system.sheet.stock(6, Random(seed))) for seed in (1, 2))
    combat, rng, passes = Combat(system, system.options(), riders), Random(0), 0
    started = time.process_time()
    for _ in range(MATCHES):
        passes += sum(1 for _ in combat.play_to_end(lambda _: lambda p: p.asks.roll(rng)))
    return (time.process_time() - started) * 1e6 / passes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    # The systems take turns, so that a busy spell slows them all alike.
    keys = (*BUILT_IN, *JOUSTS)
    rounds = [{key: microseconds_a_pass(SYSTEMS[key]) for key in keys} for _ in range(ROUNDS)]
    costs = {key: median(each[key] for each in rounds) for key in keys}
    usual = median(costs[key] for key in BUILT_IN)
    found = {f"{key}_pass_us": cost for key, cost in costs.items()}
    report(
        found | {f"{key}_ratio": costs[key] / usual for key in JOUSTS},
        as_json=options.json,
        digits=2,
    )


if __name__ == "__main__":
    main()
