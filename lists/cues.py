"""The cues with which public screens animate a match or a draw."""

from dataclasses import dataclass

from lists.systems.base import Outcome
from lists.systems.beats import Beat
from tourney.core.log.cues import Cue


@dataclass(frozen=True)
class MatchCue(Cue):
    match: int
    pass_number: int
    beat: Beat


class PassCue(MatchCue):
    kind = "pass"


class EntranceCue(MatchCue):
    kind = "entrance"


@dataclass(frozen=True)
class BoutCue(MatchCue):
    """A whole match between non-player knights, shown as its last beat and its outcome."""

    kind = "bout"
    outcome: Outcome


@dataclass(frozen=True)
class BracketCue(Cue):
    """A pause on a stage's bracket, before its next round is ridden."""

    kind = "bracket"
    stage: int


@dataclass(frozen=True)
class TouchCue(Cue):
    kind = "touch"
    stage: int
    knight: int
    foe: int
