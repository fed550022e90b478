"""What the heralds proclaim: a tournament's name, rules and customs, and each new day."""

from django.db import models

from tourney.core.models.log import IS_ACTIVE, AppendOnlyModel
from tourney.engine.names import MAX_NAME


class SettingsRevision(AppendOnlyModel):
    """The latest one holds."""

    name = models.CharField(max_length=MAX_NAME)
    rules = models.CharField(max_length=32)
    options = models.JSONField(help_text="The rule system's own options.")
    settings = models.JSONField(help_text="See tourney.engine.settings.")


class Day(AppendOnlyModel):
    number = models.PositiveSmallIntegerField()
    all_healed = models.BooleanField(default=False, help_text="In the night before it.")
    all_mended = models.BooleanField(default=False, help_text="In the night before it.")

    class Meta(AppendOnlyModel.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"], condition=IS_ACTIVE, name="day_dawns_once"
            )
        ]
