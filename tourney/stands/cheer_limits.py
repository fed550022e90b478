"""How fast one WebSocket may send cheers."""

from tourney.core.access.rate_limit import RateLimit

CHEERS_PER_MESSAGE = 4
"""A page batches up to this many taps in one message, which is cheaper for the server."""
MESSAGES = RateLimit(3, seconds=1, in_turn=True)
REFUSED_MESSAGES = RateLimit(20, seconds=1, in_turn=True)
"""A socket that passes this limit too is not one of our pages, and is closed."""
