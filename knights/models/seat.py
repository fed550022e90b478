"""Which phone holds which knight. Seats are not part of the game, so undo leaves them alone."""

from django.db import models

from knights.models.knight import Knight


class Seat(models.Model):
    knight = models.OneToOneField(Knight, models.CASCADE, related_name="seat")
    phone = models.CharField(
        max_length=64,
        db_index=True,
        blank=True,
        help_text="Empty while a lent knight waits for one.",
    )

    def __str__(self) -> str:
        return f"The seat of knight {self.knight_id}"
