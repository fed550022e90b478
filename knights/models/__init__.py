"""Database models for knights, their ledgers and their seats."""

from knights.models.knight import Character, Cry, Entry, Kit, KnightRevision
from knights.models.ledgers import PurseLine, Wound
from knights.models.seat import Seat, SeatRequest

__all__ = [
    "Character",
    "Cry",
    "Entry",
    "Kit",
    "KnightRevision",
    "PurseLine",
    "Seat",
    "SeatRequest",
    "Wound",
]
