"""Models for challenges and their answers."""

from django.db import models

from knights.models import Character
from lists.models.contests import Contest
from tourney.core.models import AppendOnlyModel


class Challenge(AppendOnlyModel):
    contest = models.ForeignKey(Contest, models.PROTECT, related_name="+")
    challenger = models.ForeignKey(Character, models.PROTECT, related_name="+")
    foe = models.ForeignKey(Character, models.PROTECT, related_name="+")
    lances = models.CharField(max_length=16)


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
