"""Models for a match's rolls and finished passes, and for the DM's bonuses and set dice."""

from django.db import models

from lists.models.matches import Match, MatchAttempt, Slot
from tourney.core.models import AppendOnlyModel
from tourney.core.models.log import IS_ACTIVE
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


class RollBonus(AppendOnlyModel):
    """The DM's bonus or penalty to one rider's rolls of one kind, over a run of passes."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="bonuses")
    side = models.PositiveSmallIntegerField()
    purpose = models.CharField(max_length=32)
    amount = models.SmallIntegerField()
    name = models.CharField(max_length=MAX_NAME)
    first_pass = models.PositiveIntegerField()
    last_pass = models.PositiveIntegerField(null=True, help_text="Empty for the whole match.")
    is_hidden = models.BooleanField(default=False, help_text="Shifts the die, not the target.")
    bends_real_dice = models.BooleanField(
        default=True, help_text="Whether a hidden bonus applies to a die that a player can see."
    )

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "roll bonuses"

    def covers(self, number: int) -> bool:
        return self.first_pass <= number <= (self.last_pass or number)


class BonusRevision(AppendOnlyModel):
    """A retroactive change to a bonus. The latest row applies, and 0 withdraws the bonus."""

    bonus = models.ForeignKey(RollBonus, models.PROTECT, related_name="+")
    amount = models.SmallIntegerField()


class SetDie(AppendOnlyModel):
    """The value that the app will give this rider's next roll of this kind."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="set_dice")
    side = models.PositiveSmallIntegerField()
    purpose = models.CharField(max_length=32)
    value = models.IntegerField(null=True, help_text="Empty leaves the die to chance again.")

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "set dice"
