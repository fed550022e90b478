"""The part of the DM's keyed link that he can change."""

from django.db import models


class ConsoleLink(models.Model):
    """There is at most one. An installation from release 0.1.0 has none until it is renewed."""

    salt = models.CharField(max_length=32)

    def __str__(self) -> str:
        return "The console's link"
