"""The exceptions that refuse an action. Each leaves the game exactly as it was."""

from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


class Refused(Exception):
    """The action is not allowed now. The message says why, in words for a player."""


class InvalidInput(Refused):
    """The input is invalid, and the user can correct it and try again."""


class Forbidden(Refused):
    """This actor lacks permission for the action."""


class BoardIsBehind(Refused):
    """The player must wait, since any other answer could leak what the board has not shown."""

    def __init__(self) -> None:
        super().__init__("The board has more to show first. Try again when it has caught up.")


class AlreadyDone(Exception):
    """The request is a duplicate, as from a double tap, and can be ignored."""


def try_action(action: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> Refused | None:
    """Run an action and return its refusal, if any. A duplicate request counts as success."""
    try:
        action(*args, **kwargs)
    except AlreadyDone:
        pass
    except Refused as reason:
        return reason
    return None
