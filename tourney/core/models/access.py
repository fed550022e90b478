"""Models for signing in: the salt of the DM's secret link, and recent login attempts."""

from django.db import models
from django.utils import timezone


class ConsoleLink(models.Model):
    """The table has at most one row, and none until the link is first renewed."""

    salt = models.CharField(max_length=32)

    def __str__(self) -> str:
        return "The console's link"


class LoginAttempt(models.Model):
    """Attempts are kept in the database so that every server counts them."""

    name = models.CharField(max_length=150)
    caller = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.name} from {self.caller}"
