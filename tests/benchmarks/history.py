"""Fills TOURNEY_DATA with a tournament of the given size, and calls one more match.

python -m tests.benchmarks.history KNIGHTS MATCHES
"""

import os
import sys
from random import Random

import django

from tourney.backups.migrating import migrate


def build(knights, matches):
    from knights.actions.roster import generate_knights
    from lists.actions.booking import pair_everyone
    from lists.actions.days import Healing, end_day
    from lists.actions.entry import admit_everyone
    from lists.actions.match.attempts import call_match
    from lists.actions.match.bouts import run_bouts
    from lists.actions.tournaments import create_tournament
    from lists.selectors.state import TournamentState
    from lists.systems.adnd1.options import Options
    from tourney.core.live.board_control import set_pace
    from tourney.engine.settings import TournamentSettings

    settings = TournamentSettings(joust_days=9, fee_rate=0, matches_in_all=None)
    with create_tournament(
        name="A Hall", rules="adnd1", options=Options(), settings=settings, rng=Random(1)
    ) as dm:
        set_pace(dm, pace="instant")
        generate_knights(dm, count=knights)
        admit_everyone(dm)
    pair_everyone(dm)
    while len(TournamentState(dm.scope).ridden) < matches:
        run_bouts(dm)
        end_day(dm, day=dm.scope.today.number, healing=Healing.CLERICS)
        pair_everyone(dm)
    match = TournamentState(dm.scope).queue[0].id
    call_match(dm, match=match)
    return match


if __name__ == "__main__":
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tourney.settings", "TOURNEY_BACKUPS": "off"}
    django.setup()
    migrate()
    print(build(*map(int, sys.argv[1:])))
