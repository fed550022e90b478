"""The model of the DM's settings for a guest: a character with no sheet, in the stands."""

from django.db import models

from knights.models import Character
from tourney.core.models import AppendOnlyModel


class GuestRevision(AppendOnlyModel):
    """The latest row applies. A guest's name is a `Submission`, as it needs the DM's approval."""

    guest = models.ForeignKey(Character, models.PROTECT, related_name="+")
    powers = models.JSONField(null=True, help_text="Daily cures, or null for the default.")
    is_dismissed = models.BooleanField(default=False)
