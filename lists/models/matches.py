"""A match's life: it is booked, takes its place in the order, is called, and has a result."""

from django.db import models

from knights.models import Knight
from tourney.core.models import Chronicled
from tourney.core.models.chronicle import IN_FORCE


class Match(Chronicled):
    class Kind(models.TextChoices):
        JOUST = "joust"

    red = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    blue = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    lances = models.CharField(max_length=16)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.JOUST)

    class Meta(Chronicled.Meta):
        verbose_name_plural = "matches"
        constraints = [
            models.CheckConstraint(condition=~models.Q(red=models.F("blue")), name="two_riders")
        ]


class RunningOrder(Chronicled):
    """The latest holds. Matches that it does not list follow, in the order they were booked."""

    matches = models.JSONField()


class Call(Chronicled):
    """The riders take the field. What they ride under is copied, so no later edit rewrites it."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="calls")
    day = models.PositiveSmallIntegerField()
    rules = models.CharField(max_length=32)
    options = models.JSONField()
    riders = models.JSONField(help_text="Red's and blue's sheet, wounds and wear.")

    class Meta(Chronicled.Meta):
        constraints = [
            models.UniqueConstraint(fields=["match"], condition=IN_FORCE, name="match_called_once")
        ]


class Result(Chronicled):
    """The latest holds. With no winner both lose; with no reason the match was called off."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="results")
    winner = models.PositiveSmallIntegerField(null=True, help_text="0 for red, 1 for blue.")
    reason = models.CharField(max_length=16, blank=True)
    passes = models.PositiveIntegerField(default=0)
