"""Plays a drawn format with no database. Each knight's id is his seed's number."""

from dataclasses import replace
from itertools import count

from lists.formats.bracket import Decision, Drawn, Facts, How, Ride
from lists.formats.stages import build
from lists.formats.swiss import pair_round
from tourney.engine.settings import Format


class Game:
    def __init__(self, format_, size, **facts):
        self.facts = Facts(Format(format_), {n: n for n in range(1, size + 1)}, **facts)
        self.ids = count(1)
        self.bracket = build(self.facts)

    def change(self, **facts):
        self.facts = replace(self.facts, **facts)
        self.bracket = build(self.facts)

    @property
    def ready(self):
        return [pairing for pairing in self.bracket.pairings if pairing.needs_a_match]

    @property
    def pairs(self):
        return [pairing.knights for pairing in self.ready]

    @property
    def places(self):
        return {row.knight: row.place for row in self.bracket.placings}

    def pairing_of(self, knight):
        return next(p for p in self.bracket.undecided if knight in p.knights)

    def ride(self, results, **how):
        """Record a match for each pairing, won by the knight that it maps to."""
        rides = dict(self.facts.rides)
        for pairing, winner in results.items():
            ride = Ride(next(self.ids), pairing.knights, winner=winner, **how)
            rides[pairing.key] = [*rides.get(pairing.key, ()), ride]
        self.change(rides=rides)

    def win(self, *knights):
        for knight in knights:
            self.ride({self.pairing_of(knight): knight})

    def rule(self, pairing, winner, how=How.WALKOVER):
        decision = Decision(frozenset(pairing.knights), winner, how)
        self.change(decisions={**self.facts.decisions, pairing.key: decision})

    def correct(self, pairing, winner):
        """Give a pairing's last match to another winner, and void the matches that rest on it."""
        *earlier, last = pairing.rides
        self.change(
            rides={**self.facts.rides, pairing.key: [*earlier, last._replace(winner=winner)]}
        )
        self.change(rides={p.key: list(p.rides) for p in self.bracket.pairings})

    def touch(self, foe):
        self.change(drawn=[*self.facts.drawn, Drawn(1, self.bracket.chooser, foe)])

    def pair(self, present=None, kept_apart=()):
        present = self.facts.seeds if present is None else present
        self.change(drawn=[*self.facts.drawn, *pair_round(self.bracket, present, kept_apart)])

    def play(self, winner=min):
        """Play to the end. By default the better seed always wins."""
        while not self.bracket.is_finished:
            if self.bracket.next_round:
                self.pair()
            self.ride({pairing: winner(pairing.knights) for pairing in self.ready})
        return self

    def enter_late(self, number):
        self.change(seeds={**self.facts.seeds, number: number}, late=self.facts.late | {number})
