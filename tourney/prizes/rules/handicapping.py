"""Script that simulates matches to measure what a level is worth in each rule system.

python -m tourney.prizes.rules.handicapping [RULES...]    # rewrites their lines of levels.json
"""

import json
import sys
from collections.abc import Iterable
from itertools import pairwise
from math import log
from pathlib import Path
from random import Random

from lists.systems.base import AnySystem, Rider
from lists.systems.combat import Combat
from lists.systems.odds import Odds, Simulator
from lists.systems.registry import SYSTEMS
from tourney.engine.settings import LanceHead
from tourney.prizes.rules.quotes import LEVEL_WEIGHTS_FILE, LEVELS

PAIRS = 300
MATCHES_PER_PAIR = 5


def lead(system: AnySystem, level: int, foes_level: int, rng: Random, pairs: int = PAIRS) -> float:
    """Return the log odds that a knight of `level` wins, ignoring drawn matches."""
    odds = Odds()
    for pair in range(pairs):
        head = (LanceHead.BLUNT, LanceHead.SHARP)[pair % 2]
        sheets = (system.sheet.stock(n, rng).armed_with(head) for n in (level, foes_level))
        combat = Combat(system, system.options(), tuple(map(Rider, sheets)))
        odds += Simulator(combat, rng).ride(MATCHES_PER_PAIR)
    won, lost = (share * odds.matches + 1 for share in odds.wins)
    return log(won / lost)


def rewrite(table: Path, keys: Iterable[str], pairs: int = PAIRS) -> None:
    found = json.loads(table.read_text(encoding="utf-8"))
    for key in keys:
        rng = Random(key)
        found[key] = [
            round(lead(SYSTEMS[key], high, low, rng, pairs), 2) for low, high in pairwise(LEVELS)
        ]
    lines = ",\n".join(f"  {json.dumps(key)}: {found[key]}" for key in sorted(found))
    table.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    rewrite(LEVEL_WEIGHTS_FILE, sys.argv[1:] or SYSTEMS)
