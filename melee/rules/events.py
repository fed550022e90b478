"""Melee events, and the functions that capture or spare a fighter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from melee.rules.fighters import Fighter, Fighters, Status
from tourney.engine.messages import Message, Wording

WORDING: Wording = {
    "melee.unhorsed": "{other} unhorses {knight}.",
    "melee.ridden_down": "{other} rides down {knight}, a captive!",
    "melee.captured": "{other} captures {knight}!",
    "melee.yields": "{knight} yields to {other}.",
    "melee.retires": "{knight} retires to the refuge.",
    "melee.returns": "{knight} returns to the field.",
    "melee.quits": "{knight} is {status}, and quits the field.",
    "melee.spared": "The Chevalier d'Honneur lays the kerchief of mercy on {knight}.",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One announcement about a knight. `status` is his new one, if it changes."""

    message: Message
    knight: int
    other: int | None = None
    status: Status | None = None

    def text(self, names: Mapping[int, str]) -> str:
        blanks = {"knight": names[self.knight], "other": names.get(self.other or 0, "")}
        return self.message.text(WORDING, blanks)

    def renumbered(self, new: Mapping[int, int]) -> Self:
        return replace(self, knight=new[self.knight], other=self.other and new[self.other])


def capture(
    fighters: Fighters, captive: Fighter, captor: int, key: str = "melee.captured"
) -> Event:
    """Mark a fighter as captured, and credit an assist to every other foe who wounded him."""
    captive.status, captive.captor, captive.foe = Status.CAPTURED, captor, None
    for foe in captive.wounded_by:
        fighters[foe].assists += foe != captor
    return Event(Message(key), captive.id, captor, Status.CAPTURED)


def spare(knight: Fighter) -> Event:
    knight.status, knight.foe = Status.SPARED, None
    return Event(Message("melee.spared"), knight.id, status=Status.SPARED)
