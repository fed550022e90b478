"""Builds small rules, and plays them with the dice in plain sight."""

from lists.systems.house.files import PRESETS, parse_rule
from lists.systems.house.interpreter import Entrant, Game


def part(key, **fields):
    return {"key": key, "label": key.title(), **fields}


def term(of, name="", whose="own", **fields):
    return {"of": of, "name": name, "whose": whose, **fields}


def sum_of(*terms, number=0):
    return {"number": number, "terms": list(terms)}


def fact(name, whose="own", holds=True):
    return {"fact": name, "whose": whose, "holds": holds}


HIT, MISS = part("hit", on="success", points=1), part("miss", on="failure")


def attack(**fields):
    return part("attack", aim="at least", against=11, outcomes=[HIT, MISS]) | fields


def data(*rolls, **fields):
    """Return a rule in which 11 or more scores, and three points win."""
    rule = {"version": 1, "title": "Ours", "figures": [part("skill")], "end": {"points": 3}}
    return rule | {"rolls": list(rolls) or [attack()]} | fields


def field(*rolls, **fields):
    return data(*rolls, who="field", picture="archery", **fields)


def game(rule, *figures, **switches):
    rule = PRESETS[rule] if isinstance(rule, str) else parse_rule(rule)
    return Game(rule, [Entrant(given) for given in figures or ({}, {})], switches)


def played(game, *rounds):
    """Play rounds, each given as every purpose's answers by slot, and return the last one."""

    def answer(number, prompt):
        given = rounds[number - 1].get(prompt.purpose) if number <= len(rounds) else None
        return given and given[prompt.slot]

    return game.replay(answer)[len(rounds) - 1]


def outcomes(round_):
    return [cast.outcome.key for step in round_.beats for cast in step.casts]


def points(round_):
    return [standing.points for standing in round_.end.standings]
