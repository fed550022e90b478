"""Says why a phone must wait while the board has yet to show the DM's latest actions."""

from enum import StrEnum

from tourney.core.log.reveal import Reveal


class Wait(StrEnum):
    BOARD = "board"
    """The board is playing, and will catch up by itself."""
    DM = "dm"
    """The board has stopped until the DM moves it on."""


def wait_for(reveal: Reveal) -> Wait | None:
    """Say what a phone is waiting for, without looking at what the board has yet to show."""
    if not reveal.held:
        return None
    return Wait.DM if reveal.next_due is None else Wait.BOARD
