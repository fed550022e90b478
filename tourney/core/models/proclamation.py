"""What the heralds proclaim: a tournament's name, rules and customs, and each new day."""

from django.db import models

from tourney.core.models.chronicle import IN_FORCE, Chronicled
from tourney.core.rules.names import MAX_NAME


class Proclamation(Chronicled):
    """The latest one holds."""

    name = models.CharField(max_length=MAX_NAME)
    rules = models.CharField(max_length=32)
    options = models.JSONField(help_text="The rule system's own options.")
    customs = models.JSONField(help_text="See tourney.core.rules.customs.")


class Day(Chronicled):
    number = models.PositiveSmallIntegerField()
    all_healed = models.BooleanField(default=False, help_text="In the night before it.")
    all_mended = models.BooleanField(default=False, help_text="In the night before it.")

    class Meta(Chronicled.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"], condition=IN_FORCE, name="day_dawns_once"
            )
        ]
