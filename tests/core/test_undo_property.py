"""Seeded random play: whatever is done, undo restores exactly the state before it."""

import pkgutil
from importlib import import_module
from random import Random

from tests.cast import Cast, everything
from tests.moves import MOVES, random_move
from tourney.core.acts import action
from tourney.core.refusals import Refused
from tourney.screens.results import results

SEEDS = range(4)
MOVES_A_GAME = 110


def state(cast):
    """The stored rows, and what the screens make of them."""
    public = cast.public
    return everything(cast.tournament), results(public), public.match_in_hand, public.challenges


def test_undoing_any_deed_restores_exactly_the_state_before_it(db):
    done = set()
    for seed in SEEDS:
        cast, rng = Cast(seed), Random(seed)
        history = [state(cast)]
        for _ in range(MOVES_A_GAME):
            move, arguments = random_move(cast, rng, done)
            try:
                move(cast.dm, **arguments)
            except Refused:
                assert everything(cast.tournament) == history[-1][0], move.__name__
                continue
            done.add(move)
            after = state(cast)
            assert after != history[-1]
            cast.undo()
            assert state(cast) == history[-1], move.__name__
            if rng.random() < 0.85:
                cast.redo()
                assert everything(cast.tournament) == after[0], move.__name__
                history.append(after)
        for earlier in reversed(history[:-1]):
            cast.undo()
            assert everything(cast.tournament) == earlier[0]
    assert {move.__name__ for move in MOVES.keys() - done} == set()


def test_random_play_knows_every_action():
    modules = [import_module("tourney.core.actions")]
    for package in map(import_module, ["knights.actions", "lists.actions"]):
        found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
        modules += [import_module(module.name) for module in found]
    things = [thing for module in modules for thing in vars(module).values()]
    wrapper = action(print).__code__
    assert {t for t in things if getattr(t, "__code__", None) is wrapper} == MOVES.keys()
