from tourney.crowd.models.gifts import Favour, Healing, Verdict, Words
from tourney.crowd.models.guests import Guest, GuestLine, GuestRevision, GuestSeat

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
