from tourney.prizes.models.awards import Announcement, Award
from tourney.prizes.models.ransom import Claim, ClaimStep, Debt

__all__ = ["Announcement", "Award", "Claim", "ClaimStep", "Debt"]
