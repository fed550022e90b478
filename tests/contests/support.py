"""Holds and plays contests in the standard test tournament."""

from lists.systems.house.files import PRESETS
from tourney.contests.actions import holding, play
from tourney.contests.selectors.lookups import contests_in


def hold(cast, name="archery", **terms):
    """Hold a contest, by default for Allycia, Scud and two rivals."""
    usual = {"entrants": [cast.allycia, cast.scud], "rivals": 2, "rule": PRESETS.get(name)}
    return holding.hold_contest(cast.dm, **usual | terms)


def begin(cast, name="archery", **terms):
    play.begin_contest(cast.dm, contest=(contest := hold(cast, name, **terms)))
    return contest


def held(cast, contest):
    return contests_in(cast.scope).require(contest)


def answer(cast, contest, character, value=None, by=None):
    now = held(cast, contest)
    where = {"step": now.step, "character": character, "purpose": now.awaited[0].spot.purpose}
    play.answer_prompt(by or cast.dm, contest=contest, value=value, **where)


def play_round(cast, contest):
    play.play_round(cast.dm, contest=contest, step=held(cast, contest).step)


def finish(cast, contest):
    play.play_to_the_end(cast.dm, contest=contest, step=held(cast, contest).step)


def duel_at_the_rings(cast, **terms):
    """Hold the rings for Allycia and Scud alone. Return a function that plays it to her win."""
    contest = hold(cast, "rings", **{"rivals": 0} | terms)

    def play_it():
        play.begin_contest(cast.dm, contest=contest)
        for hers in (20, 1, 1):
            for value in ("small", "large", hers, 20 if hers == 20 else 1):
                answer(cast, contest, held(cast, contest).awaited[0].spot.character, value)

    return contest, play_it
