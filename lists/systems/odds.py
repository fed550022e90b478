"""The odds of a match under any system, found by riding it many times with the rules themselves.

    odds = Trials(bout).ride(500)    # a quick estimate, right to within `odds.margin`
    odds = sharp_odds(bout)          # right to within 0.01

Each match has a number, which seeds its dice. So the same question always has the same answer,
however the riding is shared out.

A pass depends only on the tallies that it starts from and on the answers that it is given. So the
answers that have been tried from each state are kept as a tree, and the rules are run only for
those that are new. That saves time, and changes no chance.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any, TypeAlias

from lists.systems.base import Outcome
from lists.systems.beats import Tally
from lists.systems.combat import Combat
from lists.systems.joust_file import by_habit
from tourney.engine.prompts import Prompt, Side, Value

SHARP = 0.01
SIGMAS = 3.5
"""A figure falls outside a margin of this many standard errors about once in 2,000 times."""
STAGE = 1_000
"""Odds are judged sharp only after whole stages, so that every process stops at the same match."""
MAX_KEPT = 80_000
"""States and branches of one tree. Past this it is still followed, but grows no more."""

Habits: TypeAlias = Sequence[Mapping[str, Any]]
"""For each rider, the choices that he always makes. He makes any others with cunning."""
NO_HABITS: Habits = ({}, {})


@dataclass
class Odds:
    """What came of some matches, as counts that can be added to."""

    outcomes: Counter[Outcome | None] = field(default_factory=Counter)
    """`None` is a match that reached the cap of passes."""
    lengths: Counter[int] = field(default_factory=Counter)
    wounds: tuple[Counter[int], ...] = field(default_factory=lambda: (Counter(), Counter()))
    """Taken in the match, by each rider, as his system counts them."""
    tolls: tuple[Counter[int], ...] = field(default_factory=lambda: (Counter(), Counter()))
    """The wounds that outlast it."""

    def __add__(self, other: "Odds") -> "Odds":
        return Odds(
            self.outcomes + other.outcomes,
            self.lengths + other.lengths,
            tuple(self.wounds[side] + other.wounds[side] for side in Side),
            tuple(self.tolls[side] + other.tolls[side] for side in Side),
        )

    @property
    def matches(self) -> int:
        return self.outcomes.total()

    @property
    def wins(self) -> list[float]:
        return [self._won_by(side) for side in Side]

    @property
    def both_lose(self) -> float:
        return self._won_by(None)

    @property
    def undecided(self) -> float:
        return self.outcomes[None] / self.matches

    @property
    def margin(self) -> float:
        """The widest of the chances' margins: how far each is from its Wilson interval's ends."""
        spread = SIGMAS**2 / self.matches
        return max(
            (abs(0.5 - p) * spread + sqrt(p * (1 - p) * spread + spread**2 / 4)) / (1 + spread)
            for p in (*self.wins, self.both_lose, self.undecided)
        )

    @property
    def is_sharp(self) -> bool:
        return self.matches > 0 and self.matches % STAGE == 0 and self.margin <= SHARP

    def _won_by(self, side: Side | None) -> float:
        won = (n for outcome, n in self.outcomes.items() if outcome and outcome.winner is side)
        return sum(won) / self.matches


def mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / counts.total()


def sharp_odds(combat: Combat, habits: Habits = NO_HABITS) -> Odds:
    trials, odds = Trials(combat, habits=habits), Odds()
    while not odds.is_sharp:
        odds += trials.ride(STAGE, first=odds.matches)
    return odds


class QuickDice(Random):
    """The library's `randint` would take longer than all else that a known pass needs."""

    def randint(self, a: int, b: int) -> int:
        return a + int(self.random() * (b - a + 1))


_Draw: TypeAlias = Callable[[], tuple[Value, Hashable]]
"""Answers one prompt: the value, and its gist."""


@dataclass(slots=True)
class _Fork:
    """A prompt in a pass, and where each answer that has been tried leads."""

    draw: _Draw
    ways: dict[Hashable, "_Fork | _State"] = field(default_factory=dict)


@dataclass(slots=True)
class _State:
    """A match between two passes."""

    combat: Combat
    outcome: Outcome | None
    ways: dict[Hashable, "_Fork | _State"] = field(default_factory=dict)
    """At most one, under `None`: the start of the next pass."""


class Trials:
    """One match, to be ridden over and over. Given `rng`, its dice are not the usual ones."""

    def __init__(
        self, combat: Combat, rng: Random | None = None, habits: Habits = NO_HABITS
    ) -> None:
        self.seed = rng.getrandbits(64) if rng else 0
        self.combat = combat
        self.habits = habits
        self.rng = QuickDice()
        self.states: dict[Hashable, _State] = {}
        self.draws: dict[Hashable, _Draw] = {}
        self.kept = 0
        self.start = self._state(combat.tallies)

    def ride(self, matches: int, first: int = 0) -> Odds:
        odds, system = Odds(), self.combat.system
        for number in range(first, first + matches):
            self.rng.seed(self.seed + number)
            state, passes = self.start, 0
            while not state.outcome and passes < system.pass_cap:
                state, passes = self._after_a_pass(state), passes + 1
            odds.outcomes[state.outcome] += 1
            odds.lengths[passes] += 1
            for side, rider in enumerate(state.combat.riders):
                odds.wounds[side][system.wounds(rider.tally)] += 1
                odds.tolls[side][system.toll(rider, self.combat.options).wounds] += 1
        return odds

    def _after_a_pass(self, state: _State) -> _State:
        """Follow the tree for as long as the dice stay on it."""
        ways, given = state.ways, []
        gist: Hashable = None
        while isinstance(found := ways.get(gist), _Fork):
            value, gist = found.draw()
            given.append(value)
            ways = found.ways
        return found or self._by_the_rules(state, given, ways, gist)

    def _by_the_rules(
        self, state: _State, given: list[Value], ways: dict[Hashable, Any], gist: Hashable
    ) -> _State:
        """Ride the pass, with the answers `given` so far, and hang the rest of it on `ways`."""
        given.reverse()
        grows = self.kept < MAX_KEPT

        def answer(prompt: Prompt) -> Value:
            nonlocal ways, gist
            if given:
                return given.pop()
            draw = self._draw(prompt)
            if grows:
                self.kept += 1
                fork = ways[gist] = _Fork(draw)
                ways = fork.ways
            value, gist = draw()
            return value

        after = self._state(state.combat.ride(answer).beats[-1].tallies)
        if grows:
            ways[gist] = after
        return after

    def _state(self, tallies: list[Tally]) -> _State:
        key = tuple((t.wounds, t.wear, t.score, t.unhorsed, repr(t.notes)) for t in tallies)
        if not (state := self.states.get(key)):
            combat = self.combat.standing_at(tallies)
            state = _State(combat, combat.outcome)
            if self.kept < MAX_KEPT:
                self.kept += 1
                self.states[key] = state
        return state

    def _draw(self, prompt: Prompt) -> _Draw:
        key = (prompt.side, prompt.purpose, prompt.asks, prompt.target, prompt.under)
        if draw := self.draws.get(key):
            return draw
        asks = by_habit(prompt, self.habits[prompt.side]) if prompt.choice else prompt.asks
        roll, rng, gist = asks.roll, self.rng, self.combat.system.gist

        def new_draw() -> tuple[Value, Hashable]:
            value = roll(rng)
            return value, gist(prompt, value)

        if self.kept < MAX_KEPT:
            self.draws[key] = new_draw
        return new_draw
