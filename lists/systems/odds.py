"""Estimates the odds of a match under any system, by Monte Carlo simulation of its rules.

    odds = Simulator(combat).ride(500)    # accurate to `odds.margin`

Each match's number seeds its dice, so the same question always has the same answer, however
the work is divided between processes.

A pass depends only on its starting tallies and its answers. So the answers tried from each state
are cached as a tree, and the rules run only for new ones. That saves time and changes no odds.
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
from lists.systems.sides import Side
from tourney.engine.dice import Modified
from tourney.engine.prompts import Prompt, Value

TARGET_MARGIN = 0.01
SIGMAS = 3.5
"""A figure falls outside a margin of this many standard errors about once in 2,000 times."""
BATCH_SIZE = 1_000
"""Precision is checked only after whole batches, so that every process stops at the same match."""
MAX_KEPT = 80_000
"""This caps the states and branches in one tree. A full tree is still used, but stops growing."""

FixedChoices: TypeAlias = Sequence[Mapping[str, Any]]
"""These are the choices that each rider always makes. The NPC strategy makes any others."""
NO_FIXED_CHOICES: FixedChoices = ({}, {})


@dataclass
class Odds:
    """The results of simulated matches, as counts that can be added together."""

    outcomes: Counter[Outcome | None] = field(default_factory=Counter)
    """The key `None` counts matches that reached the limit on passes."""
    lengths: Counter[int] = field(default_factory=Counter)
    wounds: tuple[Counter[int], ...] = field(default_factory=lambda: (Counter(), Counter()))
    """These count each rider's damage in the match, in the rule system's own unit."""
    tolls: tuple[Counter[int], ...] = field(default_factory=lambda: (Counter(), Counter()))
    """These count each rider's wounds that last after the match."""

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
        """Return the greatest distance from any probability to an end of its Wilson interval."""
        spread = SIGMAS**2 / self.matches
        return max(
            (abs(0.5 - p) * spread + sqrt(p * (1 - p) * spread + spread**2 / 4)) / (1 + spread)
            for p in (*self.wins, self.both_lose, self.undecided)
        )

    @property
    def is_precise(self) -> bool:
        return self.matches > 0 and self.matches % BATCH_SIZE == 0 and self.margin <= TARGET_MARGIN

    def _won_by(self, side: Side | None) -> float:
        won = (n for outcome, n in self.outcomes.items() if outcome and outcome.winner is side)
        return sum(won) / self.matches


def mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / counts.total()


class FastRandom(Random):
    """A `Random` with a faster `randint`. The standard one costs more than a whole cached pass."""

    def randint(self, a: int, b: int) -> int:
        return a + int(self.random() * (b - a + 1))


_Draw: TypeAlias = Callable[[], tuple[Value, Hashable]]
"""A draw answers one prompt, and returns the value and its `OddsHints.answer_key`."""


@dataclass(slots=True)
class _Node:
    """A prompt in a pass, with the node or state that each answer tried so far leads to."""

    draw: _Draw
    children: dict[Hashable, "_Node | _State"] = field(default_factory=dict)


@dataclass(slots=True)
class _State:
    combat: Combat
    outcome: Outcome | None
    children: dict[Hashable, "_Node | _State"] = field(default_factory=dict)
    """The only possible key is `None`, which leads to the start of the next pass."""


class Simulator:
    """Simulates one match many times. Pass `rng` to get dice other than the default sequence."""

    def __init__(
        self, combat: Combat, rng: Random | None = None, habits: FixedChoices = NO_FIXED_CHOICES
    ) -> None:
        self.seed = rng.getrandbits(64) if rng else 0
        self.combat = combat
        self.habits = habits
        self.rng = FastRandom()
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
                state, passes = self._next_state(state), passes + 1
            odds.outcomes[state.outcome] += 1
            odds.lengths[passes] += 1
            for side, rider in enumerate(state.combat.riders):
                odds.wounds[side][system.odds_hints.wounds(rider.tally)] += 1
                odds.tolls[side][system.toll(rider, self.combat.options).wounds] += 1
        return odds

    def _next_state(self, state: _State) -> _State:
        """Play one pass from the cached tree, and run the rules only if an answer is new."""
        children, given = state.children, []
        answer_key: Hashable = None
        while isinstance(found := children.get(answer_key), _Node):
            value, answer_key = found.draw()
            given.append(value)
            children = found.children
        return found or self._run_pass(state, given, children, answer_key)

    def _run_pass(
        self, state: _State, given: list[Value], children: dict[Hashable, Any], answer_key: Hashable
    ) -> _State:
        """Run the rules with the answers `given` so far, and cache the rest under `children`."""
        given.reverse()
        grows = self.kept < MAX_KEPT

        def answer(prompt: Prompt) -> Value:
            nonlocal children, answer_key
            if given:
                return given.pop()
            draw = self._draw(prompt)
            if grows:
                self.kept += 1
                node = children[answer_key] = _Node(draw)
                children = node.children
            value, answer_key = draw()
            return value

        after = self._state(state.combat.ride(answer).beats[-1].tallies)
        if grows:
            children[answer_key] = after
        return after

    def _state(self, tallies: list[Tally]) -> _State:
        key = tuple((t.wounds, t.wear, t.score, t.unhorsed, repr(t.notes)) for t in tallies)
        if not (state := self.states.get(key)):
            combat = self.combat.with_tallies(tallies)
            state = _State(combat, combat.outcome)
            if self.kept < MAX_KEPT:
                self.kept += 1
                self.states[key] = state
        return state

    def _draw(self, prompt: Prompt) -> _Draw:
        key = (prompt.slot, prompt.purpose, prompt.asks, prompt.target, prompt.under)
        if draw := self.draws.get(key):
            return draw
        choice, habits = prompt.choice, self.habits[prompt.slot]
        asks = choice.preferring(prompt.purpose, habits) if choice else prompt.asks
        roll, rng, answer_key = asks.roll, self.rng, self.combat.system.odds_hints.answer_key

        def new_draw() -> tuple[Value, Hashable]:
            value = roll(rng)
            return value, str(value) if isinstance(asks, Modified) else answer_key(prompt, value)

        if self.kept < MAX_KEPT:
            self.draws[key] = new_draw
        return new_draw
