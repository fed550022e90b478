"""How much one screen may cheer."""

import time

CHEERS_A_SECOND = 4
BURST = 8
FLOOD = 40
"""A socket that gets this far beyond its allowance is not one of our pages, and is closed."""


class Lungs:
    """One socket's allowance."""

    def __init__(self) -> None:
        self.breath: float = BURST
        self.at = time.monotonic()
        self.excess: float = 0

    def shout(self) -> bool:
        """Whether this one counts."""
        now = time.monotonic()
        rested, self.at = (now - self.at) * CHEERS_A_SECOND, now
        self.breath, self.excess = min(BURST, self.breath + rested), max(0, self.excess - rested)
        if self.breath < 1:
            self.excess += 1
            return False
        self.breath -= 1
        return True

    @property
    def is_flooding(self) -> bool:
        return self.excess > FLOOD
