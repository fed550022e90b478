"""The cue with which public screens animate the melee."""

from dataclasses import dataclass

from melee.rules.beats import Beat
from tourney.core.log.cues import Cue


@dataclass(frozen=True)
class MeleeCue(Cue):
    kind = "melee"
    exchange: int | None
    """A move by hand belongs to no exchange."""
    beat: Beat
