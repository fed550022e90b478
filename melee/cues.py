"""The cues with which public screens animate the melee."""

from dataclasses import dataclass

from melee.rules.events import Event
from tourney.core.log.cues import Cue


@dataclass(frozen=True)
class PairingsCue(Cue):
    """The opening of an exchange, which shows each knight's foe."""

    kind = "melee pairings"
    words: str
    foes: dict[int, int]


@dataclass(frozen=True)
class EventCue(Cue):
    kind = "melee event"
    event: Event
