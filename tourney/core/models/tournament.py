"""A tournament's addresses and the state of its board: all that is not part of the game."""

import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

# No 0 and o, no 1 and l: a player whose camera fails types the code.
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(8))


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
    is_sample = models.BooleanField(default=False)
    changed_at = models.DateTimeField(default=timezone.now)

    revision = models.PositiveBigIntegerField(default=0, help_text="Rises with every change.")
    scene = models.CharField(max_length=16, choices=Scene, default=Scene.FOLLOW)
    pace = models.CharField(max_length=16, choices=Pace, default=Pace.STATELY)
    is_paused = models.BooleanField(default=False, help_text="The DM holds the reveal.")
    cues = models.JSONField(default=list, help_text="See tourney.core.rules.reveal.")

    objects = TournamentManager()

    class Meta:
        ordering = ["-changed_at"]

    def __str__(self) -> str:
        return f"Tournament {self.pk}"
