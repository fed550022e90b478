"""What can happen to a knight in the melee, and the herald's words for it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from lists.systems.beats import Throw
from melee.rules.fighters import KnightId, Status
from tourney.engine.messages import Message, Wording
from tourney.engine.names import listed

WORDING: Wording = {
    "melee.strikes": "{other} strikes {knight} for {damage}.",
    "melee.hard_pressed": "{knight} is hard pressed by {other}!",
    "melee.unhorsed": "{other} unhorses {knight}.",
    "melee.ridden_down": "{other} rides down {knight}, a captive!",
    "melee.captured": "{other} captures {knight}!",
    "melee.yields": "{knight} yields to {other}.",
    "melee.retires": "{knight} retires to the refuge.",
    "melee.returns": "{knight} returns to the field.",
    "melee.retires.many": "{knight} retire to the refuge.",
    "melee.returns.many": "{knight} return to the field.",
    "melee.quits": "{knight} is {status}, and quits the field.",
    "melee.spared": "The Chevalier d'Honneur lays the kerchief of mercy on {knight}.",
}


@dataclass(frozen=True, slots=True)
class Event:
    """One announcement about a knight. `status` is his new one, if it changes."""

    message: Message
    knight: KnightId
    other: KnightId | None = None
    status: Status | None = None
    throws: tuple[Throw, ...] = ()
    """These are the dice of the blow that did it."""

    def text(self, names: Mapping[int, str]) -> str:
        blanks = {"knight": names[self.knight], "other": names.get(self.other or 0, "")}
        return self.message.text(WORDING, blanks)


def tell(events: Iterable[Event], names: Mapping[int, str]) -> list[str]:
    """Word some events, with one sentence for all who retire or return together."""
    lines = []
    for key, run in groupby(events, key=lambda event: f"{event.message.key}.many"):
        if len(alike := list(run)) > 1 and key in WORDING:
            knights = listed(names[event.knight] for event in alike)
            lines.append(Message(key).text(WORDING, {"knight": knights}))
        else:
            lines += [event.text(names) for event in alike]
    return lines
