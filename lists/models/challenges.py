"""Models for challenges and their answers."""

from django.db import models

from knights.models import Character
from tourney.core.models import AppendOnlyModel


class Challenge(AppendOnlyModel):
    challenger = models.ForeignKey(Character, models.PROTECT, related_name="+")
    foe = models.ForeignKey(Character, models.PROTECT, related_name="+")
    lances = models.CharField(max_length=16)
    is_beside = models.BooleanField(
        default=False, help_text="Whether the challenge is to the side event."
    )


class Answer(AppendOnlyModel):
    """A challenge is open until answered. The latest answer applies, since the DM can override."""

    class Reply(models.TextChoices):
        ACCEPTED = "accepted"
        CROSSED = "crossed"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    challenge = models.ForeignKey(Challenge, models.PROTECT, related_name="answers")
    reply = models.CharField(max_length=16, choices=Reply)
    why = models.TextField(blank=True)
