"""Guests: players without a knight, who have a place in the stands and a purse."""

from django.db import models

from tourney.core.models import AppendOnlyModel


class Guest(AppendOnlyModel):
    """Only an identity. Even his name is words, which wait for the DM."""


class GuestRevision(AppendOnlyModel):
    """What the DM has ruled of a guest. The latest holds."""

    guest = models.ForeignKey(Guest, models.PROTECT, related_name="+")
    powers = models.JSONField(null=True, help_text="His cures, if they are not the customary ones.")
    is_dismissed = models.BooleanField(default=False)


class GuestLine(AppendOnlyModel):
    """Gold into, or if negative out of, a guest's purse. A sum below 0 is a debt to the host."""

    guest = models.ForeignKey(Guest, models.PROTECT, related_name="+")
    gold = models.BigIntegerField()
    reason = models.CharField(max_length=200)
    from_outside = models.BooleanField(
        default=False, help_text="Otherwise a line of the host's chest balances it."
    )


class GuestSeat(models.Model):
    """Like a knight's seat, this is not part of the game."""

    guest = models.OneToOneField(Guest, models.CASCADE, related_name="seat")
    phone = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return f"The seat of guest {self.guest_id}"
