"""Models for wagers and their outcomes."""

from django.db import models

from knights.models import Character
from lists.models import Match
from tourney.contests.models import HeldContest
from tourney.core.models import AppendOnlyModel


class Wager(AppendOnlyModel):
    """A bet on a knight, at odds that are fixed when it is placed."""

    match = models.ForeignKey(
        Match, models.PROTECT, null=True, related_name="+", help_text="Empty for the melee."
    )
    contest = models.ForeignKey(
        HeldContest, models.PROTECT, null=True, related_name="+", help_text="In place of a match."
    )
    side = models.PositiveSmallIntegerField(
        null=True, help_text="In the melee, empty backs the knight as its champion."
    )
    guest = models.ForeignKey(
        Character,
        models.PROTECT,
        null=True,
        related_name="+",
        help_text="Empty for a knight's own.",
    )
    backed = models.ForeignKey(Character, models.PROTECT, related_name="+")
    stake = models.PositiveBigIntegerField()
    odds_wins = models.PositiveSmallIntegerField(help_text="The 3 of 3 to 2.")
    odds_stake = models.PositiveSmallIntegerField(help_text="The 2 of 3 to 2.")


class Settlement(AppendOnlyModel):
    """A change to a wager's state. The latest row applies, and a wager with none is open."""

    class State(models.TextChoices):
        OPEN = "open"
        WON = "won"
        LOST = "lost"
        RETURNED = "returned"
        STRUCK = "struck", "Handed back"

    wager = models.ForeignKey(Wager, models.PROTECT, related_name="+")
    state = models.CharField(max_length=16, choices=State)
