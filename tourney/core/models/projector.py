"""The boards that have connected to a tournament, so that the DM can steer each by itself."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from tourney.core.models.tournament import Scene, Tournament

REPORT_SECONDS = 5
"""A connected board says so this often. It is kept in the database, which every process sees."""


class Projector(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="projectors")
    key = models.CharField(max_length=16, help_text="In the board's address, so a reload keeps it.")
    number = models.PositiveSmallIntegerField()
    is_overlay = models.BooleanField(default=False)
    scene = models.CharField(
        max_length=16, choices=Scene, blank=True, help_text="Blank goes with the other boards."
    )
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("tournament", "key", name="one_projector_a_key")]

    def __str__(self) -> str:
        return f"{'Overlay' if self.is_overlay else 'Board'} {self.number}"

    @property
    def is_connected(self) -> bool:
        return timezone.now() - self.seen_at < timedelta(seconds=2 * REPORT_SECONDS)
