"""The ways in which an action says no. Each leaves the game exactly as it was."""

from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


class Refused(Exception):
    """The action does not fit the moment. The message says why, in words for a player."""


class Impossible(Refused):
    """What was typed cannot be right, and typing it again may mend that."""


class Forbidden(Refused):
    """Somebody else might do this, but not this actor."""


class BoardIsBehind(Refused):
    """Any other answer could tell a player what the board has not shown yet."""

    def __init__(self) -> None:
        super().__init__("The board has more to show first. Try again when it has caught up.")


class AlreadyDone(Exception):
    """The second half of a double tap: nothing to do, and nothing to complain of."""


def try_action(action: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> Refused | None:
    """Run it, and give its refusal if there is one. A double tap has none."""
    try:
        action(*args, **kwargs)
    except AlreadyDone:
        pass
    except Refused as reason:
        return reason
    return None
