"""Works out who stands in each pairing and who has won it, for any format's layout."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

from lists.formats.bracket import Facts, How, Pairing, Part, Ride, Round, Row, Source, State

MAX_MATCHES_WITHOUT_A_WINNER = 3

Tiers = list[list[int]]
"""This ranks knights, the best first. Those of one tier are level, and are in seed order."""
_Outcome = tuple[State, int | None, How | None, tuple[int, int], tuple[Ride, ...]]


def tiers_by(knights: Iterable[int], merit: Callable[[int], Any]) -> Tiers:
    return [list(tier) for _, tier in groupby(sorted(knights, key=merit, reverse=True), merit)]


def places(tiers: Tiers) -> list[Row]:
    rows: list[Row] = []
    for tier in tiers:
        rows += [Row(len(rows) + 1, knight) for knight in tier]
    return rows


class Resolver:
    """A format adds its pairings in order, and gets each back with its knights and result."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.seed_of = {facts.seeds[number]: number for number in sorted(facts.seeds)}
        self._pairings: dict[str, Pairing] = {}
        self._busy: set[int] = set()

    @property
    def pairings(self) -> list[Pairing]:
        return sorted(self._pairings.values(), key=lambda pairing: pairing.round.number)

    def untouched(self, numbers: Iterable[int]) -> list[int]:
        """Return the knights of those seeds whom the shield-touch draw has yet to pair."""
        paired = {number for drawn in self.facts.drawn for number in (drawn.seed, drawn.foe)}
        return [self.facts.seeds[n] for n in numbers if self.facts.shield_touch and n not in paired]

    def meet(self, key: str, round_: Round, knight: int, foe: int) -> Pairing:
        seeds = sorted((self.seed_of[knight], self.seed_of[foe]))
        return self.add("{}.{}-{}".format(key, *seeds), round_, *(Source("seed", n) for n in seeds))

    def add(self, key: str, round_: Round, *sources: Source) -> Pairing:
        first, second = sources
        (red_is_known, red), (blue_is_known, blue) = self._occupant(first), self._occupant(second)
        layout = key, round_, (first, second), (red, blue), (length := self._length(round_))
        if red and blue:
            pairing = Pairing(*layout, *self._decide(key, red, blue, length))
        elif red_is_known and blue_is_known:
            pairing = Pairing(*layout, State.DECIDED, red or blue, How.BYE)
        else:
            pairing = Pairing(*layout, State.PENDING)
        if not pairing.is_decided:
            self._busy.update(pairing.riders)
        self._pairings[key] = pairing
        return pairing

    def _length(self, round_: Round) -> int:
        usual = {Part.FINAL: self.facts.final_best_of, Part.RIDE_OFF: 1}
        return self.facts.lengths.get(round_.key, usual.get(round_.part, self.facts.best_of))

    def _occupant(self, source: Source) -> tuple[bool, int | None]:
        """Say whether a slot is settled, and who stands in it."""
        if source.kind == "touch":
            return False, None
        if isinstance(source.of, int):
            return True, self.facts.seeds.get(source.of)
        earlier = self._pairings[source.of]
        return earlier.is_decided, earlier.winner if source.kind == "winner" else earlier.loser

    def _decide(self, key: str, red: int, blue: int, best_of: int) -> _Outcome:
        both = {red, blue}
        booked = [ride for ride in self.facts.rides.get(key, ()) if {*ride.knights} == both]
        rides, state = _series(booked, best_of)
        winner, how = (rides[-1].winner, How.RIDDEN) if state is State.DECIDED else (None, None)
        decision = self.facts.decisions.get(key)
        # A walkover or the judges' choice gives way if a correction lets the matches decide.
        overrules = decision and decision.how in (How.STANDS, How.REINSTATED)
        if decision and decision.knights == both and (overrules or not winner):
            how = how if winner and winner == decision.winner else decision.how
            state, winner = State.DECIDED, decision.winner
            rides = [ride for ride in booked if ride.has_begun]
        elif state is State.READY and self._busy & both and all(ride.is_over for ride in rides):
            state = State.PENDING
        winners = [ride.winner for ride in rides]
        return state, winner, how, (winners.count(red), winners.count(blue)), tuple(rides)


def _series(rides: Sequence[Ride], best_of: int) -> tuple[list[Ride], State]:
    """Return the matches up to the one that decides the pairing, or that it waits for."""
    winners: list[int | None] = []
    for count, ride in enumerate(rides, start=1):
        winners.append(ride.winner)
        if not ride.is_over:
            return [*rides[:count]], State.READY
        if ride.winner and winners.count(ride.winner) > best_of // 2:
            return [*rides[:count]], State.DECIDED
        if winners[-MAX_MATCHES_WITHOUT_A_WINNER:].count(None) == MAX_MATCHES_WITHOUT_A_WINNER:
            return [*rides[:count]], State.DEADLOCKED
    return [*rides], State.READY
