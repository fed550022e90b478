"""A melee: its muster, the orders given in it, and the field after each turn of events."""

from django.db import models

from knights.models import Knight
from tourney.core.models import AppendOnlyModel
from tourney.engine.names import MAX_NAME


class Muster(AppendOnlyModel):
    """The latest holds."""

    CONFLICTS_WITH_ALL = True

    class Mercy(models.TextChoices):
        ITSELF = "itself", "left to the Chevalier's own judgement"
        DM = "dm", "in the DM's hands"
        PLAYER = "player", "on the phone of the Chevalier's player"

    sides = models.JSONField(help_text="Two lists of knights' ids.")
    chevalier = models.ForeignKey(Knight, models.PROTECT, null=True, related_name="+")
    chevalier_name = models.CharField(max_length=MAX_NAME, help_text="If he is no knight here.")
    mercy = models.CharField(max_length=8, choices=Mercy, default=Mercy.ITSELF)
    opens_mounted = models.BooleanField(default=False)
    rounds = models.PositiveSmallIntegerField(
        null=True, help_text="An exchange; or to fit the field."
    )

    def restated(self, **changes: object) -> "Muster":
        kept = ("sides", "chevalier_id", "chevalier_name", "mercy", "opens_mounted", "rounds")
        return Muster(**{name: getattr(self, name) for name in kept} | changes)


class Turn(AppendOnlyModel):
    """The whole field after something happened on it. The latest is the present."""

    exchanges = models.PositiveSmallIntegerField(help_text="How many have been fought.")
    rounds = models.PositiveSmallIntegerField()
    fighters = models.JSONField(help_text="See melee.rules.fighters.")
    events = models.JSONField(help_text="See melee.rules.events.")
    blows = models.JSONField(default=dict, help_text="Each knight's, in the last exchange.")
    mercy_is_spent = models.BooleanField(default=False, help_text="Until the next exchange.")
    is_over = models.BooleanField(default=False)


class GivenOrder(AppendOnlyModel):
    """A knight's latest for an exchange holds."""

    exchange = models.PositiveSmallIntegerField()
    knight = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8)
    target = models.ForeignKey(Knight, models.PROTECT, null=True, related_name="+")


class OwnDice(AppendOnlyModel):
    """Real dice for an exchange, used from the front. The app rolls any more that are needed."""

    exchange = models.PositiveSmallIntegerField()
    knight = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    attack = models.JSONField()
    damage = models.JSONField()

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "own dice"


class Capture(AppendOnlyModel):
    captor = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    captive = models.ForeignKey(Knight, models.PROTECT, related_name="+")
