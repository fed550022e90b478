"""Models for the melee: its sides, orders, dice and captures, and each move on the field."""

from django.db import models

from knights.models import Character
from lists.models import Match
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
    is_mounted = models.BooleanField(default=False)
    opens_with_charge = models.BooleanField(default=False)
    is_score_only = models.BooleanField(default=False, help_text="The table fights it elsewhere.")
    rules = models.CharField(max_length=32, blank=True, help_text="For a system without blows.")
    match = models.ForeignKey(
        Match, models.PROTECT, null=True, related_name="+", help_text="A joust that is fought on."
    )
    rounds = models.PositiveSmallIntegerField(
        null=True, help_text="Per exchange. Null means automatic."
    )


class Participant(AppendOnlyModel):
    """A knight's side in the melee. His latest row applies."""

    CONFLICTS_WITH_ALL = True

    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    side = models.PositiveSmallIntegerField(null=True, help_text="Null leaves the knight out.")


class Turn(AppendOnlyModel):
    """One move, and the field after it. The latest row is the current state.

    Its JSON refers to knights by their positions among the participants: see `Codec`.
    """

    move = models.JSONField(null=True, help_text="Null cannot be played again, as at the start.")
    replaces = models.PositiveIntegerField(
        default=0, help_text="A correction takes the place of this many of the latest turns."
    )
    field = models.JSONField(help_text="See melee.rules.field.")
    events = models.JSONField(help_text="See melee.rules.events.")
    dice = models.JSONField(default=list, help_text="Every die that the move used.")
    strikes = models.JSONField(default=list, help_text="The last blows by or on players' knights.")
    is_over = models.BooleanField(default=False)


class GivenOrder(AppendOnlyModel):
    """A knight's order for an exchange. His latest row for that exchange applies."""

    exchange = models.PositiveSmallIntegerField()
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8)
    target = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    rolls_own = models.BooleanField(default=False, help_text="The exchange waits for his dice.")


class MeleeRoll(AppendOnlyModel):
    """A die that a person rolled or corrected. The latest row for its `DieKey` applies.

    The app's own dice are stored with their turn, since an exchange can have thousands.
    """

    exchange = models.PositiveSmallIntegerField()
    round = models.PositiveSmallIntegerField()
    striker = models.ForeignKey(Character, models.PROTECT, related_name="+")
    blow = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    purpose = models.CharField(max_length=32)
    value = models.JSONField()


class Capture(AppendOnlyModel):
    """A captive's latest row applies. A row with no captor takes the capture back."""

    captor = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    captive = models.ForeignKey(Character, models.PROTECT, related_name="+")
