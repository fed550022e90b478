"""What the herald tells of a melee, and the changes to the field that each event stands for."""

from collections.abc import Mapping
from dataclasses import dataclass

from melee.rules.fighters import Fighter, Fighters, Status


@dataclass(frozen=True, slots=True)
class Event:
    """`words` hold `{knight}` and `{other}` for names. A `status` is the knight's new one."""

    words: str
    knight: int
    other: int | None = None
    status: Status | None = None

    def told(self, names: Mapping[int, str]) -> str:
        return self.words.format(knight=names[self.knight], other=names.get(self.other or 0))


def capture(fighters: Fighters, captive: Fighter, captor: int, words: str) -> Event:
    """Every other foe who has wounded him assists."""
    captive.status, captive.captor, captive.foe = Status.CAPTURED, captor, None
    for foe in captive.wounded_by:
        fighters[foe].assists += foe != captor
    return Event(words, captive.id, captor, Status.CAPTURED)


def spare(knight: Fighter) -> Event:
    knight.status, knight.foe = Status.SPARED, None
    words = "The Chevalier d'Honneur lays the kerchief of mercy on {knight}."
    return Event(words, knight.id, status=Status.SPARED)
