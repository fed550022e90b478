"""A match's life: it is booked, takes its place in the order, is called, and has a result."""

from django.db import models

from knights.models import Knight
from tourney.core.models import AppendOnlyModel


class Match(AppendOnlyModel):
    class Kind(models.TextChoices):
        JOUST = "joust"
        PRACTICE = "practice"
        HEAT = "heat"
        DECIDER = "decider"
        BESIDE = "foot"

    red = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    blue = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    lances = models.CharField(max_length=16)
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.JOUST)
    cycle = models.PositiveSmallIntegerField(default=0, help_text="Of a tie's deciders, from 1.")

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "matches"
        constraints = [
            models.CheckConstraint(condition=~models.Q(red=models.F("blue")), name="two_riders")
        ]


class ListAssignment(AppendOnlyModel):
    """The list that a match is ridden on. The latest holds, and with none it is the first."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="postings")
    list_number = models.PositiveSmallIntegerField()


class RunningOrder(AppendOnlyModel):
    """Each list's latest holds. Matches that it lacks follow, in the order they were booked."""

    list_number = models.PositiveSmallIntegerField(default=1)
    matches = models.JSONField()
    by_hand = models.JSONField(
        help_text="Those that the DM has ordered, which are never re-sorted."
    )


class MatchAttempt(AppendOnlyModel):
    """The riders take the field. What they ride under is copied, so no later edit rewrites it.

    A correction calls the match again, and the latest call holds.
    """

    match = models.ForeignKey(Match, models.PROTECT, related_name="attempts")
    day = models.PositiveSmallIntegerField()
    rules = models.CharField(max_length=32)
    options = models.JSONField()
    riders = models.JSONField(help_text="Red's and blue's sheet, wounds and wear.")
    fee = models.PositiveBigIntegerField(default=0, help_text="What each paid for this call.")


class Result(AppendOnlyModel):
    """The latest holds. With no winner both lose; with no reason the match was called off."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="results")
    attempt = models.ForeignKey(MatchAttempt, models.PROTECT, null=True, related_name="+")
    winner = models.PositiveSmallIntegerField(null=True, help_text="0 for red, 1 for blue.")
    reason = models.CharField(max_length=16, blank=True)
    passes = models.PositiveIntegerField(default=0)
    tolls = models.JSONField(default=list, help_text="The wounds and wear that each took away.")
    gains = models.JSONField(default=list, help_text="Each one's. See lists.systems.economy.Gain.")
    payments = models.JSONField(
        default=list, help_text="The gold of each one's gain, less that of the result before."
    )


class SideOptions(AppendOnlyModel):
    """The options of the combat that is held beside the tournament's own. The latest holds."""

    options = models.JSONField()

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "side options"
