"""Database models for knights, their ledgers and their seats."""

from knights.models.knight import Character, Entry, Kit, KnightRevision, Notice
from knights.models.ledgers import PurseLine, Wound
from knights.models.seat import Seat, SeatRequest

__all__ = [
    "Character",
    "Entry",
    "Kit",
    "KnightRevision",
    "Notice",
    "PurseLine",
    "Seat",
    "SeatRequest",
    "Wound",
]
