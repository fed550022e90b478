"""Melee events, and the functions that capture or spare a fighter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from melee.rules.fighters import Fighter, Fighters, Status


@dataclass(frozen=True, slots=True)
class Event:
    """One announcement. `words` is a template for the names; `status` is `knight`'s new one."""

    words: str
    knight: int
    other: int | None = None
    status: Status | None = None

    def text(self, names: Mapping[int, str]) -> str:
        return self.words.format(knight=names[self.knight], other=names.get(self.other or 0))

    def renumbered(self, new: Mapping[int, int]) -> Self:
        return replace(self, knight=new[self.knight], other=self.other and new[self.other])


def capture(fighters: Fighters, captive: Fighter, captor: int, words: str) -> Event:
    """Mark a fighter as captured, and credit an assist to every other foe who wounded him."""
    captive.status, captive.captor, captive.foe = Status.CAPTURED, captor, None
    for foe in captive.wounded_by:
        fighters[foe].assists += foe != captor
    return Event(words, captive.id, captor, Status.CAPTURED)


def spare(knight: Fighter) -> Event:
    knight.status, knight.foe = Status.SPARED, None
    words = "The Chevalier d'Honneur lays the kerchief of mercy on {knight}."
    return Event(words, knight.id, status=Status.SPARED)
