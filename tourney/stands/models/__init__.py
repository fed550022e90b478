"""Models for guests and what they give or write."""

from tourney.stands.models.gifts import Favour, Healing, Review, Submission
from tourney.stands.models.guests import GuestRevision

__all__ = ["Favour", "GuestRevision", "Healing", "Review", "Submission"]
