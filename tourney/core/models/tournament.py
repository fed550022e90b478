"""A tournament's addresses and the state of its board: all that is not part of the game."""

import secrets
import sys
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from tourney.core import transactions

# No 0 and o, no 1 and l: a player whose camera fails types the code.
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(8))


def new_marks() -> dict[str, Any]:
    """The mark of every table that has none of its own. Any deed may have written to it."""
    return {"": [secrets.token_hex(6), sys.maxsize]}


class Scene(models.TextChoices):
    FOLLOW = "follow", "Follow the event"
    GATE = "gate", "The gate"
    PARADE = "parade", "Parade of arms"
    STANDINGS = "standings", "Standings"
    ORDER = "order", "Running order"
    STANDS = "stands", "The stands"
    CURTAIN = "curtain", "Curtain"


class Pace(models.TextChoices):
    BY_HAND = "by hand", "By hand"
    STATELY = "stately"
    BRISK = "brisk"
    INSTANT = "instant"

    @property
    def factor(self) -> float:
        return {"by hand": 1.0, "stately": 1.0, "brisk": 0.5, "instant": 0.0}[self]


class TournamentManager(models.Manager["Tournament"]):
    def on_board(self, code: str) -> models.QuerySet["Tournament"]:
        return self.filter(models.Q(board_code=code) | models.Q(watch_code=code))


class Tournament(models.Model):
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="With none, it belongs to whoever has the console's keyed link.",
    )
    join_code = models.CharField(max_length=16, unique=True, default=new_code)
    board_code = models.CharField(max_length=16, unique=True, default=new_code)
    watch_code = models.CharField(
        max_length=16,
        unique=True,
        default=new_code,
        help_text="Of the spectators' board, which never shows how to join.",
    )
    marshals = models.PositiveIntegerField(default=0, help_text="Rises to void their links.")
    join_cards = models.PositiveIntegerField(default=0, help_text="Rises to void those printed.")
    is_sample = models.BooleanField(default=False)
    changed_at = models.DateTimeField(default=timezone.now)

    revision = models.PositiveBigIntegerField(default=0, help_text="Rises with every change.")
    scene = models.CharField(max_length=16, choices=Scene, default=Scene.FOLLOW)
    pace = models.CharField(max_length=16, choices=Pace, default=Pace.STATELY)
    is_paused = models.BooleanField(default=False, help_text="The DM holds the reveal.")
    cues = models.JSONField(default=list, help_text="See tourney.core.log.reveal.")
    marks = models.JSONField(default=new_marks, help_text="See tourney.core.log.cache.")

    objects = TournamentManager()
    _read_in: object | None = None

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return f"Tournament {self.pk}"

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        tournament = super().from_db(*args, **kwargs)
        tournament._read_in = transactions.current_token()
        return tournament

    @property
    def is_current(self) -> bool:
        """It was read in this very moment, so its marks are those of the rows that can be read."""
        return self._read_in is not None and self._read_in is transactions.current_token()

    def mark(self, table: str) -> tuple[str, int]:
        """A token for the table's last change, and the latest deed that has rows in it."""
        token, latest_entry = self.marks.get(table, self.marks[""])
        return token, latest_entry

    def mark_changed(self, table: str, log_entry: int) -> None:
        """The token is random, so that a change that is rolled back leaves no false memory."""
        self.marks[table] = [
            secrets.token_hex(6),
            max(log_entry, self.marks.get(table, ["", 0])[1]),
        ]
