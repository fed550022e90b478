"""Claims on a beaten knight's goods, and debts."""

from django.db import models

from knights.models import Knight
from tourney.core.models import AppendOnlyModel


class Claim(AppendOnlyModel):
    source = models.CharField(max_length=32, help_text="The victory behind it, such as match-12.")
    winner = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    loser = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    goods = models.JSONField(help_text="Each thing's name and price.")
    kit = models.CharField(max_length=16, help_text="What his kit is again if it comes back.")


class ClaimStep(AppendOnlyModel):
    """A claim's latest step is where it stands."""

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
    """Gold owed or, if negative, paid off. With no creditor it is owed to the host."""

    debtor = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    creditor = models.ForeignKey(Knight, models.PROTECT, null=True, related_name="+")
    gold = models.BigIntegerField()
