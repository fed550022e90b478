"""A token bucket that rate-limits the cheers from one WebSocket."""

import time

CHEERS_PER_MESSAGE = 4
"""A page batches up to this many taps in one message, which is cheaper for the server."""
MESSAGES_PER_SECOND = 1
BURST = 3
FLOOD = 20
"""A socket that exceeds its allowance by this much is not one of our pages, and is closed."""


class TokenBucket:
    def __init__(self) -> None:
        self.tokens: float = BURST
        self.updated_at = time.monotonic()
        self.excess: float = 0

    def take_token(self) -> bool:
        """Take a token, and return whether one was available."""
        now = time.monotonic()
        refill, self.updated_at = (now - self.updated_at) * MESSAGES_PER_SECOND, now
        self.tokens, self.excess = min(BURST, self.tokens + refill), max(0, self.excess - refill)
        if self.tokens < 1:
            self.excess += 1
            return False
        self.tokens -= 1
        return True

    @property
    def is_flooding(self) -> bool:
        return self.excess > FLOOD
