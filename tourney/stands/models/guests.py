"""Models for guests: players without a knight, who have a place in the stands and a purse."""

from django.db import models

from tourney.core.models import AppendOnlyModel


class Guest(AppendOnlyModel):
    """A guest's identity. The name is stored as `Words`, because it needs the DM's approval."""


class GuestRevision(AppendOnlyModel):
    """The DM's settings for a guest. The latest row applies."""

    guest = models.ForeignKey(Guest, models.PROTECT, related_name="+")
    powers = models.JSONField(null=True, help_text="Daily cures, or null for the default.")
    is_dismissed = models.BooleanField(default=False)


class GuestLine(AppendOnlyModel):
    """Gold into, or if negative out of, a guest's purse. A sum below 0 is a debt to the host."""

    guest = models.ForeignKey(Guest, models.PROTECT, related_name="+")
    gold = models.BigIntegerField()
    reason = models.CharField(max_length=200)
    from_outside = models.BooleanField(
        default=False, help_text="If false, a line in the host's chest balances this one."
    )


class GuestSeat(models.Model):
    """The phone that controls a guest. Like a knight's seat, it is not affected by undo."""

    guest = models.OneToOneField(Guest, models.CASCADE, related_name="seat")
    phone = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return f"The seat of guest {self.guest_id}"
