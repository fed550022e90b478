"""Times the odds: a first estimate, a roll while they refine, and each system to precision.

python -m tests.benchmarks.odds [--json] [--rules R ...]
"""

import argparse
import re
import time
from random import Random
from statistics import median

from lists.odds.query import OddsQuery
from lists.odds.scheduler import Oddsmaker
from lists.systems.base import Rider
from lists.systems.combat import Combat
from lists.systems.registry import SYSTEMS
from tests.benchmarks.figures import milliseconds, report, sample_console

ROLLS = 20
NEW_PAIRS = [f"red=1&blue=stock-{level}" for level in (1, 3, 5, 7, 9, 12, 15)]
HEADS = ("sharp", "blunt", "fragile")
ARTICLE = "red=1&blue=2&lances=sharp"


def time_the_console():
    """Time the odds on a real server, in the sample tournament."""
    with sample_console() as dm:

        def margin(query):
            return int(re.search(r"±(\d+) point", dm.page(f"odds/chart/?{query}"))[1])

        def rolls(meanwhile=lambda: None):
            times = []
            for _ in range(ROLLS):
                meanwhile()
                times.append(milliseconds(dm.do, "matches/1/passes/1/red/dice/attack/"))
                dm.undo()
            return sum(times)

        dm.do("matches/1/call/")
        idle, margins = rolls(), []
        firsts = [milliseconds(lambda q=q: margins.append(margin(q))) for q in NEW_PAIRS]
        fresh = iter(f"red=2&blue={blue}&lances={head}" for blue in range(1, 8) for head in HEADS)
        busy = rolls(lambda: margin(next(fresh)))
        while margin(ARTICLE) > 1:
            time.sleep(0.5)
        return {
            "twenty_rolls_ms": idle,
            "first_estimate_ms": median(firsts),
            "slowest_first_estimate_ms": max(firsts),
            "first_estimate_in_rolls": ROLLS * median(firsts) / idle,
            "first_margin_points": median(margins),
            "twenty_rolls_while_sharpening_ms": busy,
            "cached_ms": median(milliseconds(margin, ARTICLE) for _ in range(ROLLS)),
        }


def time_a_system(system):
    """Time the odds with one worker, between two stock knights of level 6."""
    riders = tuple(Rider(system.sheet.stock(6, Random(seed))) for seed in (1, 2))
    question = OddsQuery(Combat(system, system.options(), riders))
    with Oddsmaker(workers=1) as oddsmaker:
        # The server starts its worker in advance, so the benchmark does too.
        others = (Rider(system.sheet.stock(1, Random(1))),) * 2
        oddsmaker.ask([OddsQuery(Combat(system, system.options(), others))])
        first = milliseconds(oddsmaker.ask, [question])
        sharp = first + milliseconds(oddsmaker.settle, question)
        assert oddsmaker.known(question).odds.is_precise
    return {f"{system.key}_first_ms": first, f"{system.key}_sharp_s": sharp / 1000}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="*", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    found = time_the_console()
    for rules in options.rules:
        found |= time_a_system(SYSTEMS[rules])
    report(found, as_json=options.json)


if __name__ == "__main__":
    main()
