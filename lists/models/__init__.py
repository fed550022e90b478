"""Models for contests, challenges, matches, dice rolls and the judges' decisions."""

from lists.models.challenges import Answer, Challenge
from lists.models.contests import Contest, ContestOptions, Stage
from lists.models.judges import Closing, Foul, Ruling, Title, ToyleStrike
from lists.models.matches import (
    ListAssignment,
    Match,
    MatchAttempt,
    Result,
    RunningOrder,
    Slot,
)
from lists.models.passes import BonusRevision, Pass, Roll, RollBonus, SetDie

__all__ = [
    "Answer",
    "BonusRevision",
    "Challenge",
    "Closing",
    "Contest",
    "ContestOptions",
    "Foul",
    "ListAssignment",
    "Match",
    "MatchAttempt",
    "Pass",
    "Result",
    "Roll",
    "RollBonus",
    "Ruling",
    "RunningOrder",
    "SetDie",
    "Slot",
    "Stage",
    "Title",
    "ToyleStrike",
]
