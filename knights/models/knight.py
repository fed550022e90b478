"""Models for a knight's identity, revisions, entry, gear and notices."""

from django.db import models

from tourney.core.models import AppendOnlyModel
from tourney.engine.names import MAX_NAME


class Character(AppendOnlyModel):
    """A person with a purse and a seat: a knight if he has a `KnightRevision`, or else a guest."""


class KnightRevision(AppendOnlyModel):
    knight = models.ForeignKey(Character, models.PROTECT, related_name="revisions")
    name = models.CharField(max_length=MAX_NAME)
    arms = models.CharField(max_length=100, help_text="See knights.heraldry.Arms.code.")
    is_player = models.BooleanField()
    sheet = models.JSONField()
    other_sheets = models.JSONField(default=dict, help_text="For other rules, by their key.")
    particulars = models.JSONField(help_text="See knights.rules.particulars.")


class Entry(AppendOnlyModel):
    """A knight's entry. The latest row applies, so a withdrawal repeats the class and fee."""

    class Status(models.TextChoices):
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"
        DISQUALIFIED = "disqualified"
        TURNED_AWAY = "turned away"

    knight = models.ForeignKey(Character, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=16, choices=Status, default=Status.ENTERED)
    jousting_class = models.CharField(max_length=32)
    fee = models.PositiveBigIntegerField()
    gear_ruling = models.CharField(max_length=16, blank=True, help_text="On what the heralds flag.")
    is_placed = models.BooleanField(default=True, help_text="False until an unknown rides a heat.")

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "entries"

    def copy_with(self, **changes: object) -> "Entry":
        kept = ("knight_id", "status", "jousting_class", "fee", "gear_ruling", "is_placed")
        return Entry(**{name: getattr(self, name) for name in kept} | changes)


class Kit(AppendOnlyModel):
    """Whose gear a knight rides with. The latest row applies; with none, the knight's own."""

    class State(models.TextChoices):
        OWN = "own"
        FORFEITED = "forfeited"
        BORROWED = "borrowed"
        BOUGHT = "bought"

    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    state = models.CharField(max_length=16, choices=State)


class Notice(AppendOnlyModel):
    """An announcement about a knight for the public screens. It must contain no secrets."""

    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    heading = models.CharField(max_length=MAX_NAME)
    words = models.TextField()
