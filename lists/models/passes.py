"""Models for a match's rolls and finished passes, and for the modifiers of its rolls."""

from django.db import models

from lists.models.matches import MatchAttempt, Slot
from tourney.core.models import AppendOnlyModel
from tourney.core.models.log import IS_ACTIVE
from tourney.engine.modifiers import Effect, Life
from tourney.engine.names import MAX_NAME


class Roll(AppendOnlyModel):
    """The answer to one prompt, found by its pass, slot and purpose and never by its order."""

    class Source(models.TextChoices):
        APP = "app", "rolled by the app"
        TABLE = "table", "a real die"
        SET = "set", "set by the DM"

    attempt = models.ForeignKey(MatchAttempt, models.PROTECT, related_name="rolls")
    number = models.PositiveIntegerField(help_text="The number of the pass.")
    slot = models.ForeignKey(Slot, models.PROTECT, related_name="+")
    purpose = models.CharField(max_length=32)
    retry = models.PositiveSmallIntegerField(
        default=0, help_text="Rises when a correction invalidates an answer. The latest applies."
    )
    value = models.JSONField(help_text="What the rules are given.")
    face = models.JSONField(null=True, help_text="The die before a hidden bonus changed it.")
    source = models.CharField(max_length=8, choices=Source)

    class Meta(AppendOnlyModel.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["attempt", "number", "slot", "purpose", "retry"],
                condition=IS_ACTIVE,
                name="die_cast_once",
            )
        ]


class Pass(AppendOnlyModel):
    """A finished pass, stored as beats so that showing it needs no replay of its rolls."""

    attempt = models.ForeignKey(MatchAttempt, models.PROTECT, related_name="passes")
    number = models.PositiveIntegerField()
    beats = models.JSONField(help_text="See lists.systems.beats. The last holds the end state.")

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "passes"
        constraints = [
            models.UniqueConstraint(
                fields=["attempt", "number"], condition=IS_ACTIVE, name="pass_ridden_once"
            )
        ]


class Modifier(AppendOnlyModel):
    """A bonus to one slot's rolls of one kind, or the value of the next that the app rolls.

    A secret one changes the die itself, so the rules and the public never learn of it.
    """

    slot = models.ForeignKey(Slot, models.PROTECT, related_name="+")
    purpose = models.CharField(max_length=32)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    effect = models.CharField(max_length=16, default=Effect.ADD.value)
    amount = models.IntegerField(null=True, help_text="Empty withdraws the modifier.")
    life = models.CharField(max_length=16, default=Life.ROLL.value)
    first_pass = models.PositiveIntegerField(default=1)
    is_secret = models.BooleanField(default=False)
    bends_real_dice = models.BooleanField(
        default=True, help_text="Whether a secret bonus applies to a die that a player can see."
    )
    corrects = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", help_text="Takes this row's amount."
    )

    def covers(self, number: int) -> bool:
        return Life(self.life).covers(self.first_pass, number)

    def touches(self, slot: int, purpose: str, number: int) -> bool:
        return (self.slot_id, self.purpose) == (slot, purpose) and self.covers(number)
