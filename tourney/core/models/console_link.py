"""The salt of the DM's secret link, which changes when the link is renewed."""

from django.db import models


class ConsoleLink(models.Model):
    """The table has at most one row, and none until the link is first renewed."""

    salt = models.CharField(max_length=32)

    def __str__(self) -> str:
        return "The console's link"
