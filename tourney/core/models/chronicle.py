"""Deeds, and the base of every row that a deed writes."""

from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models
from django.utils import timezone

from tourney.core.models.tournament import Tournament

RowT = TypeVar("RowT", bound=models.Model)
IN_FORCE = models.Q(in_force=True)


class Deed(models.Model):
    """One thing that somebody did. Undo strikes it out, and it stays on the record."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="deeds")
    number = models.PositiveIntegerField()
    list_number = models.PositiveSmallIntegerField(
        default=0, help_text="Of the list that it was done on, or 0 if it belongs to none."
    )
    actor = models.CharField(max_length=200)
    key = models.CharField(max_length=64, help_text="The same tap always has the same key.")
    words = models.TextField()
    done_at = models.DateTimeField(default=timezone.now)
    in_force = models.BooleanField(default=True)
    struck_at = models.PositiveBigIntegerField(
        null=True, help_text="The tournament's revision when it was undone."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["tournament", "struck_at"], condition=~IN_FORCE, name="deeds_to_redo"
            )
        ]
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="deed_number"),
            models.UniqueConstraint(
                fields=["tournament", "key"], condition=IN_FORCE, name="deed_done_once"
            ),
        ]

    def __str__(self) -> str:
        return self.words


class InForce(models.Manager[RowT]):
    def get_queryset(self) -> models.QuerySet[RowT]:
        return super().get_queryset().filter(IN_FORCE)


class Chronicled(models.Model):
    """A row that is written once, by `Act.write`. To change a thing, write a new revision of it."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="+")
    deed = models.ForeignKey(Deed, models.PROTECT, related_name="+")
    # A copy of the deed's own flag, because a conditional unique constraint cannot join.
    in_force = models.BooleanField(default=True)

    CONCERNS_ALL: ClassVar[bool] = False
    """It bears on more than the rows that it points to. See `tourney.core.concerns`."""

    objects: ClassVar[InForce[Self]] = InForce()
    with_struck: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A row of the chronicle is never changed: write a new one.")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("A row of the chronicle is never deleted: undo its deed.")
