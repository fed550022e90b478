"""What guests give: words, favours and cures."""

from django.db import models

from knights.models import Knight
from tourney.core.models import AppendOnlyModel
from tourney.stands.models.guests import Guest


class Words(AppendOnlyModel):
    """A knight's introduction or, with no knight, the guest's own name. Not yet for the wall."""

    guest = models.ForeignKey(
        Guest, models.PROTECT, null=True, related_name="+", help_text="Empty for the DM's own."
    )
    knight = models.ForeignKey(Knight, models.PROTECT, null=True, related_name="+")
    text = models.TextField()

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "words"


class Verdict(AppendOnlyModel):
    """The latest holds. The room is only ever shown a verdict's text, and never the words' own."""

    words = models.ForeignKey(Words, models.PROTECT, related_name="+")
    text = models.TextField(blank=True, help_text="As the DM approved them; empty if he refused.")


class Favour(AppendOnlyModel):
    """A guest has one to give, so his latest holds."""

    class Token(models.TextChoices):
        SLEEVE = "sleeve", "A sleeve"
        KERCHIEF = "kerchief", "A kerchief"
        RIBBON = "ribbon", "A ribbon"
        GLOVE = "glove", "A glove"
        ROSE = "rose", "A rose"
        RING = "ring", "A ring"

    guest = models.ForeignKey(Guest, models.PROTECT, related_name="+")
    knight = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    token = models.CharField(max_length=16, choices=Token)
    day = models.PositiveSmallIntegerField()


class Healing(AppendOnlyModel):
    """One of a guest's cures for the day is spent."""

    guest = models.ForeignKey(Guest, models.PROTECT, related_name="+")
    knight = models.ForeignKey(Knight, models.PROTECT, related_name="+")
    spell = models.CharField(max_length=32)
    points = models.PositiveSmallIntegerField(help_text="As rolled, however few were needed.")
    day = models.PositiveSmallIntegerField()
