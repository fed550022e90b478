"""Models for a tournament's contests, their options and their stages."""

from enum import StrEnum

from django.db import models

from tourney.core.models import AppendOnlyModel


class Contest(AppendOnlyModel):
    """A competition under one rule system, such as the jousts or a foot combat beside them."""

    key = models.SlugField(max_length=16, db_index=False, help_text="Its name in addresses.")
    rules = models.CharField(max_length=32)

    IS_PERMANENT = True


class ContestOptions(AppendOnlyModel):
    """The options of a contest's rule system. The latest row applies."""

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="+")
    options = models.JSONField()

    class Meta(AppendOnlyModel.Meta):
        verbose_name_plural = "contest options"


class Stage(AppendOnlyModel):
    """A part of a contest. A side contest has one stage, whose kind is the contest's key."""

    class Kind(StrEnum):
        PRACTICE = "practice"
        HEAT = "heat"
        JOUST = "joust"
        DECIDER = "decider"

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16)

    IS_PERMANENT = True
