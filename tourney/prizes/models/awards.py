"""Models for planned and announced prizes."""

from django.db import models

from knights.models import Character
from tourney.core.models import AppendOnlyModel


class Award(AppendOnlyModel):
    """The DM's version of one prize in the ceremony. The latest row for a slot applies."""

    CONFLICTS_WITH_ALL = True

    slot = models.CharField(max_length=32)
    title = models.CharField(max_length=100)
    knight = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    to = models.CharField(max_length=100, blank=True, help_text="A recipient who is no knight.")
    gold = models.PositiveBigIntegerField()
    thing = models.CharField(max_length=100, blank=True)
    is_struck = models.BooleanField(default=False)


class Announcement(AppendOnlyModel):
    """A prize made public and paid. A later row with the same key can revoke it."""

    CONFLICTS_WITH_ALL = True

    key = models.CharField(max_length=48)
    title = models.CharField(max_length=100)
    jousting_class = models.CharField(max_length=32, blank=True, help_text="For a champion.")
    knight = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    to = models.CharField(max_length=100, blank=True)
    named_by = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    gold = models.PositiveBigIntegerField()
    thing = models.CharField(max_length=100, blank=True)
    shares = models.PositiveSmallIntegerField(default=1, help_text="How many share the prize.")
    is_revoked = models.BooleanField(default=False)

    @property
    def prize(self) -> str:
        return describe(self.gold, self.thing)


def describe(gold: int, thing: str) -> str:
    return (
        " and ".join(filter(None, [thing, f"{gold:,} gp" if gold else ""])) or "the judges' praise"
    )
