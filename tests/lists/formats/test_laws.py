"""Plays every drawn format at every size, with withdrawals, double falls and corrections."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from lists.formats.bracket import How, Part, State
from lists.formats.round_robin import count_pools, snake
from lists.formats.swiss import count_rounds
from tests.lists.formats.support import Game

pytestmark = pytest.mark.sampling

MOST_STEPS = 300


def play(format_, size, rng):
    game = Game(
        format_,
        size,
        pools=count_pools(size, rng.choice([None, 5]), 0) if format_ == "round-robin" else 1,
        third_place=rng.random() < 0.5,
        shield_touch=format_ != "round-robin" and rng.random() < 0.3,
        best_of=rng.choice([1, 1, 3]),
    )
    gone, corrections = set(), 3
    for _ in range(MOST_STEPS):
        bracket = game.bracket
        ridden = [p for p in bracket.pairings if p.how is How.RIDDEN]
        if ridden and corrections and rng.random() < 0.3:
            corrections -= 1
            game.correct(pairing := rng.choice(ridden), rng.choice([pairing.loser, None]))
        elif bracket.is_finished:
            return game, gone
        elif len(gone) < size // 4 and rng.random() < 0.2:
            gone.add(rng.randint(1, size))
        else:
            take_next_step(game, gone, rng)
    raise AssertionError("The stage has no end.")


def take_next_step(game, gone, rng):
    bracket = game.bracket
    stuck = [p for p in bracket.pairings if p.state is State.DEADLOCKED]
    if bracket.chooser:
        game.touch(rng.choice(bracket.choices))
    elif bracket.next_round:
        game.pair(present=bracket.seed_of.keys() - gone)
    elif stuck or (stuck := [p for p in game.ready if gone.intersection(p.knights)]):
        for pairing in stuck:
            game.rule(pairing, next((k for k in pairing.knights if k not in gone), None))
    else:
        assert game.ready, "An unfinished stage has no next step."
        riders = [knight for pairing in game.ready for knight in pairing.knights]
        assert len(riders) == len(set(riders)), "A knight is wanted in two matches at once."
        game.ride({p: rng.choice([*p.knights * 2, None]) for p in game.ready})


def meetings(game):
    pairings = game.bracket.pairings
    return [p for p in pairings if all(p.knights) and p.round.part is not Part.RIDE_OFF]


def losses(game):
    counted = [p for p in meetings(game) if p.round.part is not Part.THIRD_PLACE]
    return Counter(k for p in counted for k in p.knights if k != p.winner)


def knockout_law(game, champion, gone):
    assert losses(game) == dict.fromkeys(game.facts.seeds.keys() - {champion}, 1)


def double_law(game, champion, gone):
    lost = losses(game)
    assert lost[champion] <= 1
    # Two who both stay away leave at once, without a second loss.
    assert all(lost[k] == 2 or (k in gone and lost[k] == 1) for k in lost.keys() - {champion})
    assert lost.keys() | {champion} == game.facts.seeds.keys()


def round_robin_law(game, champion, gone):
    pools = snake(game.facts.size, game.facts.pools)
    assert sorted(p.knights for p in meetings(game)) == sorted(
        pair for pool in pools for pair in combinations(pool, 2)
    )
    wins = Counter(p.winner for p in meetings(game))
    [pool] = (pool for pool in pools if champion in pool)
    assert wins[champion] == max(wins[knight] for knight in pool)


def swiss_law(game, champion, gone):
    pairs = [p.knights for p in meetings(game)]
    assert len(pairs) == len({frozenset(pair) for pair in pairs})
    rounds = [p for p in game.bracket.pairings if p.round.part is Part.MAIN]
    appearances = Counter(knight for p in rounds for knight in p.riders)
    assert {appearances[k] for k in game.facts.seeds.keys() - gone} == {count_rounds(game.facts)}
    wins = Counter(p.winner for p in rounds if p.winner)
    assert wins[champion] == max(wins.values())
    assert gone or max(game.bracket.byes.values(), default=0) <= 1


LAWS = {
    "knockout": knockout_law,
    "double": double_law,
    "round-robin": round_robin_law,
    "swiss": swiss_law,
}


@pytest.mark.parametrize("format_", LAWS)
@pytest.mark.parametrize(
    "sizes", [range(2, 21), pytest.param(range(21, 71), marks=pytest.mark.slow)], ids=str
)
def test_every_field_ends_with_one_champion_and_keeps_its_law(format_, sizes):
    for size in sizes:
        game, gone = play(format_, size, Random(size))
        [champion] = (knight for knight, place in game.places.items() if place == 1)
        assert sorted(game.places) == list(range(1, size + 1))
        LAWS[format_](game, champion, gone)
