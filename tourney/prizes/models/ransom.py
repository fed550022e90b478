"""Models for debts and for claims on a beaten knight's goods."""

from django.db import models

from knights.models import Character
from lists.models import Match
from melee.models import Capture
from tourney.core.models import AppendOnlyModel


class Claim(AppendOnlyModel):
    """A winner's claim, from a match or a capture. One from an earlier tournament has neither."""

    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    capture = models.ForeignKey(Capture, models.PROTECT, null=True, related_name="+")
    winner = models.ForeignKey(Character, models.PROTECT, related_name="+")
    loser = models.ForeignKey(Character, models.PROTECT, related_name="+")
    goods = models.JSONField(help_text="Each thing's name and price.")
    kit = models.CharField(max_length=16, help_text="The loser's kit state before the claim.")


class ClaimStep(AppendOnlyModel):
    """A change to a claim. The latest step is the claim's current state."""

    class State(models.TextChoices):
        OFFERED = "offered", "the winner may claim"
        PRESSED = "pressed", "the loser must answer"
        WAIVED = "waived", "waived"
        RANSOMED = "ransomed", "ransomed"
        FORFEITED = "forfeited", "the goods were given up"
        LAPSED = "lapsed", "the goods had gone to another"
        VOID = "void", "void"

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="steps")
    state = models.CharField(max_length=16, choices=State)
    ransom = models.PositiveBigIntegerField()


class Debt(AppendOnlyModel):
    """Gold owed or, if negative, paid off. A debt with no creditor is owed to the host."""

    debtor = models.ForeignKey(Character, models.PROTECT, related_name="+")
    creditor = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    gold = models.BigIntegerField()
