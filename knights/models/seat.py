"""Models that link phones to characters. Seats are not game state, so undo ignores them."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from knights.models.knight import Character
from tourney.core.access import identity

REPORT_SECONDS = 5
"""A connected phone is marked as seen this often, in the database so that every process knows."""


class Seat(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, related_name="seat")
    phone = models.CharField(
        max_length=64,
        db_index=True,
        blank=True,
        help_text="Empty while a lent knight waits for one.",
    )
    seen_at = models.DateTimeField(null=True, blank=True, help_text="When its phone was last here.")

    def __str__(self) -> str:
        return f"The seat of character {self.character_id}"

    @property
    def is_stranded(self) -> bool:
        return identity.is_stranded(self.phone)

    @property
    def is_away(self) -> bool:
        timeout = timedelta(seconds=3 * REPORT_SECONDS)
        return not self.seen_at or timezone.now() - self.seen_at > timeout

    @property
    def is_long_away(self) -> bool:
        return bool(self.seen_at and timezone.now() - self.seen_at >= timedelta(minutes=1))


class SeatRequest(models.Model):
    """A phone's claim that it held this seat before the server's address changed."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    phone = models.CharField(max_length=64)
    is_refused = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Request {self.number}"

    @property
    def number(self) -> int:
        """Return the number shown on both phone and console, so that the DM can match them."""
        return 100 + self.pk
