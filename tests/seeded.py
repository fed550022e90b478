"""`tourney`, with dice that follow from the deed's number, so that a test plays one game always."""

import sys
from random import Random

from tests.patched import serve_after

COMMAND = (sys.executable, "-m", "tests.seeded")


def seed_the_dice():
    from tourney.core.acts import Act
    from tourney.screens.console import founding

    begin = Act._begin

    def seeded(act, tournament):
        begin(act, tournament)
        act.rng = Random(tournament.deeds.count())

    Act._begin = seeded
    stock = Random(0)
    founding.SystemRandom = lambda: stock


if __name__ == "__main__":
    serve_after(seed_the_dice)
