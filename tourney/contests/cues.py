"""The cue with which public screens animate a contest."""

from dataclasses import dataclass

from tourney.core.log.cues import Cue


@dataclass(frozen=True)
class ContestCue(Cue):
    kind = "contest"
    contest: int
    steps: int
    """This many of the contest's steps are shown, and the last of them is animated."""
