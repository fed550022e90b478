"""How much one screen may cheer."""

import time

CHEERS_A_SHOUT = 4
"""A page gathers its taps into one message, which costs the server far less than four."""
SHOUTS_A_SECOND = 1
BURST = 3
FLOOD = 20
"""A socket that gets this far beyond its allowance is not one of our pages, and is closed."""


class TokenBucket:
    """One socket's allowance."""

    def __init__(self) -> None:
        self.breath: float = BURST
        self.at = time.monotonic()
        self.excess: float = 0

    def shout(self) -> bool:
        """Whether this one counts."""
        now = time.monotonic()
        rested, self.at = (now - self.at) * SHOUTS_A_SECOND, now
        self.breath, self.excess = min(BURST, self.breath + rested), max(0, self.excess - rested)
        if self.breath < 1:
            self.excess += 1
            return False
        self.breath -= 1
        return True

    @property
    def is_flooding(self) -> bool:
        return self.excess > FLOOD
