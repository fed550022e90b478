"""Reads a bracket for display: who stands in each slot, where he came from and where he goes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from knights.heraldry import Arms
from lists.formats.bracket import Bracket, How, Pairing, Round, Source, State
from lists.systems.herald.rounds import in_a_sentence

NOTES = {
    How.WALKOVER: "walkover",
    How.JUDGES: "by the judges",
    How.REINSTATED: "reinstated",
}
"""A result that the DM let stand is not marked, since the room saw it as any other."""


class Bearer(Protocol):
    """What a bracket shows of a knight."""

    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def arms(self) -> Arms: ...


@dataclass(frozen=True, slots=True)
class Slot:
    knight: Bearer | None
    seed: int | None = None
    vacancy: str = ""
    """This says why there is no knight, unless he is simply the winner of the round before."""
    fate: Literal["won", "lost", ""] = ""
    score: int | None = None
    """Only a series that has begun has a score."""


@dataclass(frozen=True, slots=True)
class Meeting:
    pairing: Pairing
    slots: tuple[Slot, Slot]
    address: str = ""

    @property
    def note(self) -> str:
        return NOTES.get(self.pairing.how, "") if self.pairing.how else ""

    @property
    def state(self) -> str:
        rides = self.pairing.rides
        is_riding = rides and rides[-1].has_begun and not rides[-1].is_over
        return "riding" if is_riding else self.pairing.state

    @property
    def title(self) -> str:
        names = " against ".join(slot.knight.name for slot in self.slots if slot.knight)
        return f"{self.pairing.round.name}: {names}" if names else self.pairing.round.name


def onward(bracket: Bracket, pairing: Pairing, who: Literal["winner", "loser"]) -> Pairing | None:
    """Find the pairing that this one's winner or loser goes to."""
    source = Source(who, pairing.key)
    return next((later for later in bracket.pairings if source in later.sources), None)


def plural(round_: Round) -> str:
    """Name a whole round, such as the Semi-finals, where `name` suits one of its pairings."""
    return round_.name + "s" * round_.name.endswith("-final")


@dataclass(frozen=True)
class BracketReader:
    bracket: Bracket
    knight: Callable[[int], Bearer]
    link: Callable[[Pairing], str] | None = None

    def meeting(self, pairing: Pairing) -> Meeting:
        slots = self.slot(pairing, 0), self.slot(pairing, 1)
        return Meeting(pairing, slots, self.link(pairing) if self.link else "")

    def slot(self, pairing: Pairing, side: int) -> Slot:
        if not (knight := pairing.knights[side]):
            return Slot(None, vacancy=self._vacancy(pairing.sources[side]))
        return Slot(
            self.knight(knight),
            self.bracket.seed_of[knight],
            fate="" if not pairing.is_decided else "won" if pairing.winner == knight else "lost",
            score=pairing.score[side] if pairing.best_of > 1 and any(pairing.score) else None,
        )

    def winner(self, pairing: Pairing) -> Slot:
        return Slot(self.knight(pairing.winner) if pairing.winner else None)

    def feeder(self, pairing: Pairing, side: int) -> Pairing | None:
        """Return the pairing whose winner takes this slot."""
        kind, key = pairing.sources[side]
        return self.bracket.by_key[str(key)] if kind == "winner" else None

    def awaited(self, pairing: Pairing, side: int) -> str:
        """Say who will take a slot that is still open, such as `the winner of A and B`."""
        kind, key = pairing.sources[side]
        if kind == "touch":
            return "whoever the shield-touch draw gives"
        earlier = self.bracket.by_key.get(str(key))
        if not earlier or earlier.is_decided:
            return "nobody: it is a bye"
        if all(earlier.knights):
            return "the {} of {} and {}".format(
                kind, *(self.knight(k).name for k in earlier.riders)
            )
        return f"a knight from {in_a_sentence(plural(earlier.round))}"

    def _vacancy(self, source: Source) -> str:
        if source.kind == "touch":
            return "to be chosen"
        earlier = self.bracket.by_key.get(str(source.of))
        if not earlier or earlier.state is State.DECIDED:
            return "bye"
        return f"from {earlier.round.name}" if source.kind == "loser" else ""
