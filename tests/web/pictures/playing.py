"""Plays a rule with given answers or a seed, and draws it, with no database."""

from random import Random

from knights.heraldry import generate
from lists.systems.house.files import PRESETS
from lists.systems.house.interpreter import Entrant, Game
from tourney.web.pictures import Contestant, draw

ARMS = [generate(Random(seed), []) for seed in range(7)]


def entrants(count, players=()):
    return [Contestant(f"Rival {n}", ARMS[n % len(ARMS)], n in players) for n in range(count)]


def drawn(rule, *rounds, players=(), **options):
    """Draw a rule after some rounds, each a dict of every slot's answer to each purpose."""
    rule = PRESETS[rule] if isinstance(rule, str) else rule
    count = len(next(iter(rounds[0].values())))

    def answer(number, prompt):
        answers = rounds[number - 1].get(prompt.purpose) if number <= len(rounds) else None
        return answers and answers[prompt.slot]

    played = Game(rule, [Entrant({"skill": 0})] * count).replay(answer)[: len(rounds)]
    steps = [step for one in played for step in one.beats]
    return draw(rule, entrants(count, players), steps, played[-1].end, **options)


def moments(rule, count):
    """Yield the steps and the end of each moment of a seeded game, from before it starts."""
    rng, steps = Random(count), []
    yield [], None
    for played in Game(rule, [Entrant()] * count).replay(lambda _, prompt: prompt.asks.roll(rng)):
        for step in played.beats:
            steps = [*steps, step]
            yield steps, played.end if step is played.beats[-1] else None


def each(picture, name):
    return [getattr(figure, name) for figure in picture.layout.figures]


def slots(picture):
    return [figure.actor.slot for figure in picture.layout.figures]
