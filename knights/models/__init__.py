from knights.models.knight import Entry, Knight, KnightRevision
from knights.models.ledgers import PurseLine, Wound
from knights.models.seat import Seat

__all__ = ["Entry", "Knight", "KnightRevision", "PurseLine", "Seat", "Wound"]
