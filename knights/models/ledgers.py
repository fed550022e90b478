"""Append-only ledgers, whose rows are summed to give each knight's gold and wounds."""

from django.db import models

from knights.models.knight import Character
from tourney.core.models import AppendOnlyModel


class PurseLine(AppendOnlyModel):
    """A credit, or if negative a debit, to a knight's purse. A null knight is the host's chest."""

    knight = models.ForeignKey(Character, models.PROTECT, null=True, related_name="purse_lines")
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
