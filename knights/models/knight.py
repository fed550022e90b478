"""Who a knight is, and his place in the tournament."""

from django.db import models

from tourney.core.models import Chronicled
from tourney.core.rules.names import MAX_NAME


class Knight(Chronicled):
    """Only an identity: all that can change about him is in his revisions."""


class KnightRevision(Chronicled):
    knight = models.ForeignKey(Knight, models.PROTECT, related_name="revisions")
    name = models.CharField(max_length=MAX_NAME)
    arms = models.CharField(max_length=100, help_text="See knights.heraldry.Arms.code.")
    is_player = models.BooleanField()
    sheet = models.JSONField()


class Entry(Chronicled):
    """A knight's latest entry holds. A withdrawal is a new one with the same class and fee."""

    class Status(models.TextChoices):
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"

    knight = models.ForeignKey(Knight, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=16, choices=Status, default=Status.ENTERED)
    jousting_class = models.CharField(max_length=32)
    fee = models.PositiveBigIntegerField()

    class Meta(Chronicled.Meta):
        verbose_name_plural = "entries"
