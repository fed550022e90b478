"""Models for the judges' decisions: fouls, the closing of the lists, and titles."""

from django.db import models

from knights.models import Character
from lists.models.matches import Match, Slot
from tourney.core.models import AppendOnlyModel
from tourney.engine.names import MAX_NAME


class ToyleStrike(AppendOnlyModel):
    slot = models.ForeignKey(Slot, models.PROTECT, related_name="+")
    strikes = models.SmallIntegerField(default=1, help_text="A correction writes the difference.")


class Foul(AppendOnlyModel):
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME)


class Ruling(AppendOnlyModel):
    """A foul's latest ruling applies. A ruling with no penalty quashes the foul."""

    foul = models.ForeignKey(Foul, models.PROTECT, related_name="rulings")
    penalty = models.CharField(max_length=16, blank=True)
    is_disgrace = models.BooleanField(default=False)


class Closing(AppendOnlyModel):
    """Closes the lists to all matches but deciders, or reopens them. The latest row applies."""

    is_closed = models.BooleanField()


class Title(AppendOnlyModel):
    """The judges' award of a class's title, which applies while the same knights lead the class."""

    CONFLICTS_WITH_ALL = True

    jousting_class = models.CharField(max_length=32)


class Contender(AppendOnlyModel):
    """A knight who led the class or was given its title. A title with no champion is vacant."""

    title = models.ForeignKey(Title, models.PROTECT, related_name="+")
    knight = models.ForeignKey(Character, models.PROTECT, related_name="+")
    is_leader = models.BooleanField()
    is_champion = models.BooleanField()
