"""Which phone holds which knight. Seats are not part of the game, so undo leaves them alone."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from knights.models.knight import Knight
from tourney.core.access import identity

REPORT_SECONDS = 5
"""A connected phone is noted this often, in the database, which every process sees."""


class Seat(models.Model):
    knight = models.OneToOneField(Knight, models.CASCADE, related_name="seat")
    phone = models.CharField(
        max_length=64,
        db_index=True,
        blank=True,
        help_text="Empty while a lent knight waits for one.",
    )
    seen_at = models.DateTimeField(null=True, blank=True, help_text="When its phone was last here.")

    def __str__(self) -> str:
        return f"The seat of knight {self.knight_id}"

    @property
    def is_stranded(self) -> bool:
        return identity.is_stranded(self.phone)

    @property
    def is_away(self) -> bool:
        patience = timedelta(seconds=3 * REPORT_SECONDS)
        return not self.seen_at or timezone.now() - self.seen_at > patience

    @property
    def is_long_away(self) -> bool:
        return bool(self.seen_at and timezone.now() - self.seen_at >= timedelta(minutes=1))


class SeatRequest(models.Model):
    """A phone's claim that it held this seat before the laptop's address changed."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    phone = models.CharField(max_length=64)
    is_refused = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Request {self.number}"

    @property
    def number(self) -> int:
        """Both the phone and the console show it, so that the DM can tell whose phone is asking."""
        return 100 + self.pk
