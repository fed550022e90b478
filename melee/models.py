"""Models for the melee: its sides, orders, captures and a snapshot after each change."""

from django.db import models

from knights.models import Character
from tourney.core.models import AppendOnlyModel
from tourney.engine.names import MAX_NAME


class Muster(AppendOnlyModel):
    """The melee's options. The latest row applies."""

    CONFLICTS_WITH_ALL = True

    class Mercy(models.TextChoices):
        ITSELF = "itself", "left to the Chevalier's own judgement"
        DM = "dm", "in the DM's hands"
        PLAYER = "player", "on the phone of the Chevalier's player"

    chevalier = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    chevalier_name = models.CharField(max_length=MAX_NAME, help_text="Used if no knight is set.")
    mercy = models.CharField(max_length=8, choices=Mercy, default=Mercy.ITSELF)
    opens_mounted = models.BooleanField(default=False)
    rounds = models.PositiveSmallIntegerField(
        null=True, help_text="Per exchange. Null means automatic."
    )


class Participant(AppendOnlyModel):
    """A knight's side in the melee. His latest row applies."""

    CONFLICTS_WITH_ALL = True

    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    side = models.PositiveSmallIntegerField(null=True, help_text="Null leaves the knight out.")


class Turn(AppendOnlyModel):
    """A snapshot of the melee after a change. The latest row is the current state.

    Its JSON refers to knights by their positions among the participants: see `MeleeState.roster`.
    """

    exchanges = models.PositiveSmallIntegerField(help_text="Exchanges fought so far.")
    rounds = models.PositiveSmallIntegerField()
    fighters = models.JSONField(help_text="See melee.rules.fighters.")
    events = models.JSONField(help_text="See melee.rules.events.")
    blows = models.JSONField(default=dict, help_text="Last exchange's totals, by knight.")
    mercy_is_spent = models.BooleanField(default=False, help_text="Reset by each exchange.")
    is_over = models.BooleanField(default=False)


class GivenOrder(AppendOnlyModel):
    """A knight's order for an exchange. His latest row for that exchange applies."""

    exchange = models.PositiveSmallIntegerField()
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8)
    target = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")


class OwnDice(AppendOnlyModel):
    """A player's real rolls for an exchange, used in order. The app rolls any more it needs."""

    exchange = models.PositiveSmallIntegerField()
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    attack = models.JSONField()
    damage = models.JSONField()

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "own dice"


class Capture(AppendOnlyModel):
    captor = models.ForeignKey(Character, models.PROTECT, related_name="+")
    captive = models.ForeignKey(Character, models.PROTECT, related_name="+")
