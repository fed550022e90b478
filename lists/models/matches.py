"""Models for a match's booking, slots, list, place in the running order, attempts and results."""

from django.db import models

from knights.models import Character
from lists.models.contests import Stage
from tourney.core.models import AppendOnlyModel


class Match(AppendOnlyModel):
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="+")
    lances = models.CharField(max_length=16)
    cycle = models.PositiveSmallIntegerField(default=0, help_text="A decider's round, from 1.")

    ALSO_AFFECTS = {"slots__knight": Character}

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "matches"


class Slot(AppendOnlyModel):
    """One place in a match, and the knight in it. It is written together with its match."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="slots")
    position = models.PositiveSmallIntegerField(help_text="From 0. Red is 0, and blue is 1.")
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")

    class Meta(AppendOnlyModel.Meta):
        constraints = [
            models.UniqueConstraint(fields=["match", "position"], name="one_knight_a_slot"),
            models.UniqueConstraint(fields=["match", "knight"], name="one_slot_a_knight"),
        ]


class ListAssignment(AppendOnlyModel):
    """The list that a match is ridden on. The latest row applies, and the default is list 1."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="postings")
    list_number = models.PositiveSmallIntegerField()


class RunningOrder(AppendOnlyModel):
    """A list's queue. The latest row applies, and matches that it omits follow in booking order."""

    list_number = models.PositiveSmallIntegerField(default=1)


class QueuePlace(AppendOnlyModel):
    """Puts a match in a running order, or moves it there. The rows apply one after another."""

    order = models.ForeignKey(RunningOrder, models.PROTECT, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    before = models.ForeignKey(
        Match, models.PROTECT, null=True, related_name="+", help_text="Null puts the match last."
    )
    is_drawn = models.BooleanField(default=False, help_text="The place was nobody's choice.")


class MatchAttempt(AppendOnlyModel):
    """One playing of a match. Its rules and riders are copied, so later edits cannot change it.

    A correction makes a new attempt, and the latest attempt applies.
    """

    match = models.ForeignKey(Match, models.PROTECT, related_name="attempts")
    day = models.PositiveSmallIntegerField()
    rules = models.CharField(max_length=32)
    options = models.JSONField()
    riders = models.JSONField(help_text="Red's and blue's sheet, wounds and wear.")
    fee = models.PositiveBigIntegerField(default=0, help_text="What each rider paid to start.")


class Result(AppendOnlyModel):
    """A match's latest result applies. No winner means both lose; no reason means called off."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="results")
    attempt = models.ForeignKey(MatchAttempt, models.PROTECT, null=True, related_name="+")
    winner = models.ForeignKey(Slot, models.PROTECT, null=True, related_name="+")
    reason = models.CharField(max_length=16, blank=True)
    passes = models.PositiveIntegerField(default=0)
    tolls = models.JSONField(default=list, help_text="The wounds and wear that each rider took.")
    gains = models.JSONField(default=list, help_text="A lists.systems.economy.Gain for each rider.")
    payments = models.JSONField(
        default=list, help_text="Each rider's gold, less that of the previous result."
    )
