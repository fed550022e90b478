"""Models for contests, challenges, matches, dice rolls and the judges' decisions."""

from lists.models.challenges import Answer, Challenge
from lists.models.contests import Contest, ContestOptions, Stage
from lists.models.judges import Closing, Contender, Foul, Ruling, Title, ToyleStrike
from lists.models.matches import (
    ListAssignment,
    Match,
    MatchAttempt,
    QueuePlace,
    Result,
    RunningOrder,
    Slot,
)
from lists.models.passes import Modifier, Pass, Roll

__all__ = [
    "Answer",
    "Challenge",
    "Closing",
    "Contender",
    "Contest",
    "ContestOptions",
    "Foul",
    "ListAssignment",
    "Match",
    "MatchAttempt",
    "Modifier",
    "Pass",
    "QueuePlace",
    "Result",
    "Roll",
    "Ruling",
    "RunningOrder",
    "Slot",
    "Stage",
    "Title",
    "ToyleStrike",
]
