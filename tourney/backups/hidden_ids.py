"""Lists the ids stored outside foreign keys, and the fields and models that exports omit.

An import gives every row a new id, so each of these places must be known. A test fails if a JSON
field is not listed, or if an id that was not renumbered turns up anywhere in an export.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Renumber = Callable[[str, int], int]
"""A renumbering function takes a model's label and an id, and returns the new id."""

KNIGHT = "knights.Character"
MATCH = "lists.Match"


@dataclass(frozen=True)
class JsonIds:
    """Ids inside JSON. In the path, `*` is each item of a list and `{}` each key of an object."""

    path: str
    model: str

    def renumbered(self, value: Any, renumber: Renumber) -> Any:
        return self._walk(value, self.path.split("."), renumber)

    def _walk(self, value: Any, steps: list[str], renumber: Renumber) -> Any:
        if value is None:
            return None
        match steps:
            case []:
                return renumber(self.model, value)
            case ["{}"]:
                return {str(renumber(self.model, int(key))): item for key, item in value.items()}
            case ["*", *rest]:
                return [self._walk(item, rest, renumber) for item in value]
            case [key, *rest] if key in value:
                return value | {key: self._walk(value[key], rest, renumber)}
        return value


@dataclass(frozen=True)
class TextId:
    """An id inside a text: the digits that the pattern matches."""

    pattern: str
    model: str

    def renumbered(self, value: Any, renumber: Renumber) -> str:
        return re.sub(self.pattern, lambda found: str(renumber(self.model, int(found[0]))), value)


def _knights(*paths: str) -> list[JsonIds | TextId]:
    return [JsonIds(path, KNIGHT) for path in paths]


HIDDEN_IDS: dict[str, list[JsonIds | TextId]] = {
    "core.SettingsRevision.settings": [],
    "crowd.GuestRevision.powers": [],
    "knights.KnightRevision.other_sheets": [],
    "knights.KnightRevision.particulars": [],
    "knights.KnightRevision.sheet": [],
    "lists.ContestOptions.options": [],
    "lists.MatchAttempt.options": [],
    "lists.MatchAttempt.riders": [],
    "lists.Pass.beats": [],
    "lists.Result.gains": [],
    "lists.Result.payments": [],
    "lists.Result.tolls": [],
    "lists.Roll.face": [],
    "lists.Roll.value": [],
    "melee.OwnDice.attack": [],
    "melee.OwnDice.damage": [],
    "melee.Turn.blows": [],
    "melee.Turn.events": [],
    "melee.Turn.fighters": [],
    "prizes.Claim.goods": [],
}

FIELDS_NOT_EXPORTED = {
    "core.Tournament.board_code",
    "core.Tournament.changed_at",
    "core.Tournament.cues",
    "core.Tournament.is_paused",
    "core.Tournament.is_sample",
    "core.Tournament.join_cards",
    "core.Tournament.join_code",
    "core.Tournament.owner",
    "core.Tournament.marks",
    "core.Tournament.revision",
    "core.Tournament.watch_code",
    "knights.Seat.phone",
    "knights.Seat.seen_at",
}
"""These fields are reset in a copy: the owner, access codes, phones and the board's state."""

NOT_EXPORTED = {"core.ConsoleLink", "core.LoginAttempt", "core.Projector", "knights.SeatRequest"}
"""These models are not part of a tournament file."""
