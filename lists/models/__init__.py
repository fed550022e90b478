"""Models for challenges, matches, dice rolls and the judges' decisions."""

from lists.models.challenges import Answer, Challenge
from lists.models.judges import Closing, Foul, Ruling, Title, ToyleStrike
from lists.models.matches import (
    ListAssignment,
    Match,
    MatchAttempt,
    Result,
    RunningOrder,
    SideOptions,
    Slot,
)
from lists.models.passes import BonusRevision, Pass, Roll, RollBonus, SetDie

__all__ = [
    "Answer",
    "BonusRevision",
    "Challenge",
    "Closing",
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
    "SideOptions",
    "Slot",
    "Title",
    "ToyleStrike",
]
