"""The boards that have connected to a tournament, so that the DM can control each one."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from tourney.core.models.tournament import Scene, Tournament

REPORT_SECONDS = 5
"""A connected board updates `seen_at` this often, so that every process knows it is there."""


class Projector(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="projectors")
    key = models.CharField(max_length=16, help_text="Kept in the board's URL, to survive a reload.")
    number = models.PositiveSmallIntegerField()
    is_overlay = models.BooleanField(default=False)
    scene = models.CharField(
        max_length=16, choices=Scene, blank=True, help_text="If blank, the tournament's scene."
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
