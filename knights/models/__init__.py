"""Database models for knights, their ledgers and their seats."""

from knights.models.knight import Cry, Entry, Kit, Knight, KnightRevision
from knights.models.ledgers import PurseLine, Wound
from knights.models.seat import Seat, SeatRequest

__all__ = [
    "Cry",
    "Entry",
    "Kit",
    "Knight",
    "KnightRevision",
    "PurseLine",
    "Seat",
    "SeatRequest",
    "Wound",
]
