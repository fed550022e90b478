from lists.models.challenges import Answer, Challenge
from lists.models.matches import Call, Match, Result, RunningOrder
from lists.models.passes import Pass, Roll, RollBonus

__all__ = [
    "Answer",
    "Call",
    "Challenge",
    "Match",
    "Pass",
    "Result",
    "Roll",
    "RollBonus",
    "RunningOrder",
]
