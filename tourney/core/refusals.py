"""The ways in which an action says no. Each leaves the game exactly as it was."""


class Refused(Exception):
    """The action does not fit the moment. The message says why, in words for a player."""


class Impossible(Refused):
    """What was typed cannot be right, and typing it again may mend that."""


class Forbidden(Refused):
    """Somebody else might do this, but not this actor."""


class AlreadyDone(Exception):
    """The second half of a double tap: nothing to do, and nothing to complain of."""
