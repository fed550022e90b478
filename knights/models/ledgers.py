"""Append-only ledgers, whose rows are summed to give each character's gold and wounds."""

from django.db import models

from knights.models.knight import Character
from tourney.core.models import AppendOnlyModel


class PurseLine(AppendOnlyModel):
    """A credit, or if negative a debit, to a purse. A null character is the host's chest."""

    class Kind(models.TextChoices):
        SPONSORSHIP = "sponsorship"
        REPAIR = "repair"

    character = models.ForeignKey(Character, models.PROTECT, null=True, related_name="purse_lines")
    kind = models.CharField(
        max_length=16, choices=Kind, blank=True, help_text="Set on the lines that rules look up."
    )
    gold = models.BigIntegerField()
    reason = models.CharField(max_length=200)
    from_outside = models.BooleanField(
        default=False, help_text="The gold entered or left the game. All other lines sum to 0."
    )


class Wound(AppendOnlyModel):
    """Hit points and armour points lost. Negative values record healing and repairs."""

    knight = models.ForeignKey(Character, models.PROTECT, related_name="wounds")
    hp = models.IntegerField(default=0)
    wear = models.IntegerField(default=0)
    rules = models.CharField(max_length=32, blank=True, help_text="If it is on another sheet.")
