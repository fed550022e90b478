"""The interface of a format: results go in, and pairings and placings come out."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Protocol

from lists.formats.pairing import Pair


class Record(NamedTuple):
    wins: int
    losses: int
    cancelled: int
    """Fouls have cancelled this many victories. Each is counted among the losses."""


class Entrant(NamedTuple):
    id: int
    record: Record
    is_entered: bool = True
    is_disqualified: bool = False


class Placing(NamedTuple):
    place: int
    entrant: Entrant
    won_ride_off: bool


class Candidate(NamedTuple):
    """An entrant who is free to be paired for `slots` more matches within his `group`."""

    id: int
    group: str
    slots: int
    met: Counter[int]
    met_today: Counter[int]
    list_number: int = 0
    """This is the list that holds his unfinished matches, or 0 if he has none."""
    chooses_foes: bool = False


class Format(Protocol):
    def pairings(self, candidates: Sequence[Candidate], rng: Random) -> list[Pair]:
        """Return the matches to book next."""

    def placings(self, entrants: Sequence[Entrant]) -> list[Placing]:
        """Rank the entrants of one class, the best first. Those who are level share a place."""
