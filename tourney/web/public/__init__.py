"""The board, the phones and `results.json` are drawn from this package alone.

It is made from the room's sight, so a sheet, a working, a masked knight's name or a pass that has
not been shown cannot reach them.
"""

from tourney.web.public.facts import (
    PublicChallenge,
    PublicKnight,
    PublicMatch,
    PublicMatchSummary,
    PublicMelee,
)
from tourney.web.public.view import Public

__all__ = [
    "Public",
    "PublicChallenge",
    "PublicKnight",
    "PublicMatch",
    "PublicMatchSummary",
    "PublicMelee",
]
