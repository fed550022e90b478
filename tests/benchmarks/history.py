"""Fills TOURNEY_DATA with a tournament of so many knights and matches, and calls one more.

python -m tests.benchmarks.history KNIGHTS MATCHES
"""

import os
import sys
from random import Random

import django
from django.core.management import call_command


def build(knights, matches):
    from knights.actions.entry import admit_everyone
    from knights.actions.roster import generate_knights
    from lists.actions.bouts import run_bouts
    from lists.actions.days import Healing, end_day
    from lists.actions.matches import call_match
    from lists.actions.order import fill_card
    from lists.field import Field
    from lists.rules.adnd1.options import Options
    from tourney.core.actions import founding
    from tourney.core.rules.customs import Customs
    from tourney.core.steering import set_pace

    customs = Customs(joust_days=9, fee_rate=0, matches_in_all=None)
    with founding(
        name="A Hall", rules="adnd1", options=Options(), customs=customs, rng=Random(1)
    ) as dm:
        set_pace(dm, pace="instant")
        generate_knights(dm, count=knights)
        admit_everyone(dm)
    fill_card(dm)
    while len(Field(dm.sight).ridden) < matches:
        run_bouts(dm)
        end_day(dm, day=dm.sight.today.number, healing=Healing.CLERICS)
        fill_card(dm)
    match = Field(dm.sight).queue[0].id
    call_match(dm, match=match)
    return match


if __name__ == "__main__":
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tourney.settings", "TOURNEY_BACKUPS": "off"}
    django.setup()
    call_command("migrate", verbosity=0)
    print(build(*map(int, sys.argv[1:])))
