"""Models for guests and what they give or write."""

from tourney.stands.models.gifts import Favour, Healing, Verdict, Words
from tourney.stands.models.guests import Guest, GuestLine, GuestRevision, GuestSeat

__all__ = [
    "Favour",
    "Guest",
    "GuestLine",
    "GuestRevision",
    "GuestSeat",
    "Healing",
    "Verdict",
    "Words",
]
