"""Models for guests, who are characters with no sheet, and for what they give or write."""

from django.db import models

from knights.models import Character
from tourney.core.models import AppendOnlyModel


class GuestRevision(AppendOnlyModel):
    """The DM's latest settings for a guest. A name needs approval, so it is a `Submission`."""

    guest = models.ForeignKey(Character, models.PROTECT, related_name="+")
    powers = models.JSONField(null=True, help_text="Daily cures, or null for the default.")
    is_dismissed = models.BooleanField(default=False)


class Submission(AppendOnlyModel):
    """Text submitted for approval: a knight's introduction or, with no knight, a guest's name."""

    guest = models.ForeignKey(
        Character, models.PROTECT, null=True, related_name="+", help_text="Empty for the DM's own."
    )
    knight = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    text = models.TextField()


class Review(AppendOnlyModel):
    """The DM's ruling on a submission. The latest applies, and the public sees only its text."""

    submission = models.ForeignKey(Submission, models.PROTECT, related_name="+")
    text = models.TextField(blank=True, help_text="The approved text, or empty if refused.")


class Favour(AppendOnlyModel):
    """A token that a guest gives a knight. Only each guest's latest favour applies."""

    class Token(models.TextChoices):
        SLEEVE = "sleeve", "A sleeve"
        KERCHIEF = "kerchief", "A kerchief"
        RIBBON = "ribbon", "A ribbon"
        GLOVE = "glove", "A glove"
        ROSE = "rose", "A rose"
        RING = "ring", "A ring"

    guest = models.ForeignKey(Character, models.PROTECT, related_name="+")
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    token = models.CharField(max_length=16, choices=Token)
    day = models.PositiveSmallIntegerField()


class Healing(AppendOnlyModel):
    guest = models.ForeignKey(Character, models.PROTECT, related_name="+")
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    spell = models.CharField(max_length=32)
    points = models.PositiveSmallIntegerField(help_text="The full roll, even if less was needed.")
    day = models.PositiveSmallIntegerField()
