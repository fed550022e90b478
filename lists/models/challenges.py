"""A touch of a shield, and what came of it."""

from django.db import models

from knights.models import Knight
from tourney.core.models import AppendOnlyModel


class Challenge(AppendOnlyModel):
    challenger = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    foe = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    lances = models.CharField(max_length=16)
    is_beside = models.BooleanField(
        default=False, help_text="To the side event. See lists.selectors.events."
    )


class Answer(AppendOnlyModel):
    """A challenge is open until it has one. The latest holds, since the DM can compel."""

    class Reply(models.TextChoices):
        ACCEPTED = "accepted"
        CROSSED = "crossed"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="answers")
    reply = models.CharField(max_length=16, choices=Reply)
    why = models.TextField(blank=True)
