"""Models for planned and announced prizes."""

from django.db import models

from knights.models import Character
from tourney.core.models import AppendOnlyModel


class PrizeRow(AppendOnlyModel):
    """A prize and its recipient. A prize is identified by its `kind` and `named_by`."""

    CONFLICTS_WITH_ALL = True

    kind = models.CharField(max_length=48, help_text="Such as champion-1, melee or crown.")
    named_by = models.ForeignKey(
        Character, models.PROTECT, null=True, related_name="+", help_text="Who bestows a crown."
    )
    title = models.CharField(max_length=100)
    knight = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    to = models.CharField(max_length=100, blank=True, help_text="A recipient who is no knight.")
    gold = models.PositiveBigIntegerField()
    thing = models.CharField(max_length=100, blank=True)

    class Meta(AppendOnlyModel.Meta):
        abstract = True

    @property
    def slot(self) -> str:
        return prize_slot(self.kind, self.named_by_id)


class Award(PrizeRow):
    """The DM's version of one prize in the ceremony. The latest row for a prize applies."""

    is_struck = models.BooleanField(default=False)


class Announcement(PrizeRow):
    """A prize made public and paid. A later row for the same prize and knight can revoke it."""

    jousting_class = models.CharField(max_length=32, blank=True, help_text="For a champion.")
    shares = models.PositiveSmallIntegerField(default=1, help_text="How many share the prize.")
    is_revoked = models.BooleanField(default=False)

    @property
    def key(self) -> str:
        return f"{self.slot}-{self.knight_id or 0}"

    @property
    def prize(self) -> str:
        return describe(self.gold, self.thing)


def prize_slot(kind: str, named_by: int | None) -> str:
    return f"{kind}-{named_by}" if named_by else kind


def describe(gold: int, thing: str) -> str:
    return (
        " and ".join(filter(None, [thing, f"{gold:,} gp" if gold else ""])) or "the judges' praise"
    )
