"""The values that every drawn format shares: what is known of a stage, and what follows from it.

Nothing here is stored. A format works out its whole `Bracket` from the `Facts`, so an undo or a
correction changes the bracket by changing the facts.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

from tourney.engine.settings import Format


class Part(StrEnum):
    MAIN = "main"
    """This is all of a knockout up to its final, or the rounds of a round robin or Swiss."""
    WINNERS = "winners"
    LOSERS = "losers"
    THIRD_PLACE = "third place"
    FINAL = "final"
    RIDE_OFF = "ride-off"


class State(StrEnum):
    PENDING = "pending"
    """A knight is not yet known, or has an earlier pairing to finish."""
    READY = "ready"
    DEADLOCKED = "deadlocked"
    """Too many matches in a row had no winner, so the judges must choose."""
    DECIDED = "decided"


class How(StrEnum):
    RIDDEN = "ridden"
    BYE = "bye"
    WALKOVER = "walkover"
    JUDGES = "judges"
    STANDS = "stands"
    """A correction changed the result, but the DM let what followed from the old one stand."""
    REINSTATED = "reinstated"
    """The loser goes on in place of a winner who has been disqualified."""


class Source(NamedTuple):
    """Where a slot's knight comes from: a seed's number, or an earlier pairing's key."""

    kind: Literal["seed", "winner", "loser", "touch"]
    of: int | str = 0


class Round(NamedTuple):
    key: str
    number: int
    """Rounds that can be ridden side by side, as in a double elimination, share a number."""
    name: str
    part: Part = Part.MAIN
    is_final: bool = False
    """A title is at stake, so this is false in a stage that feeds another."""


class Ride(NamedTuple):
    """One match that was booked for a pairing."""

    match: int
    knights: tuple[int, int]
    has_begun: bool = True
    is_over: bool = True
    winner: int | None = None


class Decision(NamedTuple):
    """A ruling on who goes on. It holds only while the pairing has the same two knights."""

    knights: frozenset[int]
    winner: int | None
    how: How


class Drawn(NamedTuple):
    """Two seeds who were paired by a shield-touch or in a Swiss round. No foe is a bye."""

    round: int
    seed: int
    foe: int | None


@dataclass(frozen=True)
class Facts:
    format: Format
    seeds: Mapping[int, int]
    """This maps each seed's number to his knight's id."""
    late: frozenset[int] = frozenset()
    """These seeds' numbers were given after the draw."""
    sends: int = 0
    """This many knights go on to the next stage, or none if this is the last."""
    pools: int = 1
    rounds: int | None = None
    third_place: bool = False
    shield_touch: bool = False
    best_of: int = 1
    final_best_of: int = 1
    lengths: Mapping[str, int] = field(default_factory=dict)
    """This maps a round's key to a number of matches that replaces `best_of`."""
    drawn: Sequence[Drawn] = ()
    rides: Mapping[str, Sequence[Ride]] = field(default_factory=dict)
    decisions: Mapping[str, Decision] = field(default_factory=dict)
    penalties: Counter[int] = field(default_factory=Counter)
    """Fouls have cancelled this many of each knight's victories."""

    @property
    def size(self) -> int:
        """Count the knights who were there for the draw."""
        return len(self.seeds) - len(self.late)


class Pairing(NamedTuple):
    """Two slots, and the matches that decide between their knights."""

    key: str
    round: Round
    sources: tuple[Source, Source]
    knights: tuple[int | None, int | None]
    """A slot holds `None` if it is empty, or if its knight is not yet known."""
    best_of: int
    state: State
    winner: int | None = None
    how: How | None = None
    score: tuple[int, int] = (0, 0)
    rides: tuple[Ride, ...] = ()
    """These are the matches that count. Any other of this key rests on a corrected result."""

    @property
    def is_decided(self) -> bool:
        return self.state is State.DECIDED

    @property
    def riders(self) -> list[int]:
        return [knight for knight in self.knights if knight]

    @property
    def loser(self) -> int | None:
        return next((k for k in self.riders if k != self.winner), None) if self.winner else None

    @property
    def matches(self) -> list[int]:
        return [ride.match for ride in self.rides]

    @property
    def has_begun(self) -> bool:
        return any(ride.has_begun for ride in self.rides)

    @property
    def needs_a_match(self) -> bool:
        return self.state is State.READY and all(ride.is_over for ride in self.rides)


class Row(NamedTuple):
    """A knight's line in the placings, or in a table. Those who are level share a place."""

    place: int
    knight: int
    wins: int = 0
    losses: int = 0
    tiebreak: int = 0
    """This is the wins among those who are level, or in Swiss the foes' total wins."""
    won_ride_off: bool = False


class Table(NamedTuple):
    name: str
    """Only a pool that is one of several has a name."""
    rows: list[Row]


@dataclass(frozen=True)
class Bracket:
    facts: Facts
    pairings: list[Pairing]
    """Each pairing comes after those that it depends on, and the rounds are in order."""
    placings: list[Row]
    tables: list[Table] = field(default_factory=list)
    untouched: Sequence[int] = ()
    """These knights, in seed order, have yet to be paired by the shield-touch draw."""
    next_round: int = 0
    """This Swiss round is ready to be paired."""

    @property
    def format(self) -> Format:
        return self.facts.format

    @property
    def seeds(self) -> Mapping[int, int]:
        return self.facts.seeds

    @cached_property
    def seed_of(self) -> dict[int, int]:
        return {knight: number for number, knight in self.seeds.items()}

    @cached_property
    def by_key(self) -> dict[str, Pairing]:
        return {pairing.key: pairing for pairing in self.pairings}

    @cached_property
    def by_match(self) -> dict[int, Pairing]:
        return {ride.match: pairing for pairing in self.pairings for ride in pairing.rides}

    @cached_property
    def begun(self) -> set[int]:
        return {r.match for pairing in self.pairings for r in pairing.rides if r.has_begun}

    @cached_property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.is_decided]

    @cached_property
    def byes(self) -> Counter[int]:
        """Count each knight's byes that are worth a victory, as only Swiss ones are."""
        pairings = self.pairings if self.format is Format.SWISS else []
        return Counter(p.winner for p in pairings if p.winner and p.how is How.BYE)

    @property
    def is_finished(self) -> bool:
        return not (self.undecided or self.untouched or self.next_round)

    @property
    def chooser(self) -> int | None:
        return self.untouched[0] if self.untouched else None

    @property
    def choices(self) -> Sequence[int]:
        return self.untouched[1:]

    @property
    def touches(self) -> list[tuple[int, int]]:
        """List the pairs that the shield-touch draw has made so far, each chooser first."""
        drawn = self.facts.drawn if self.facts.shield_touch else ()
        return [(self.seeds[d.seed], self.seeds[d.foe]) for d in drawn if d.foe and d.round == 1]

    def path(self, knight: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if knight in pairing.knights]
