"""Why a phone is asked for nothing while the board is behind the DM."""

from enum import StrEnum

from tourney.core.log.reveal import Reveal
from tourney.core.log.reveals import Reveals


class Wait(StrEnum):
    BOARD = "board"
    """The board is playing, and will catch up by itself."""
    DM = "dm"
    """The board has stopped until the DM moves it on."""


def wait_for(reveal: Reveal | Reveals) -> Wait | None:
    """Look only at whether the board is moving, never at what it has yet to show."""
    if not reveal.held:
        return None
    return Wait.DM if reveal.next_due is None else Wait.BOARD
