"""Every read goes through a sight, which says how much of the chronicle the reader may see."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Self, TypeVar

from django.db.models import QuerySet

from tourney.core.models import Chronicled, Day, Pace, Proclamation, Tournament
from tourney.core.rules.customs import MAX_LISTS, Customs
from tourney.core.rules.reveal import MAX_CUES
from tourney.core.rules.reveals import Reveals
from tourney.core.storage import snapshot

RowT = TypeVar("RowT", bound=Chronicled)


class Sight:
    """The DM's view: every deed in force."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.reveal = Reveals.load(
            tournament.cues, time.time(), tournament.is_paused, tournament.pace == Pace.BY_HAND
        )
        self.hidden: frozenset[int] = frozenset()

    @classmethod
    def of_the_room(cls, tournament: Tournament) -> Self:
        """Everyone else's view, which lacks the deeds that the board has yet to show."""
        sight = cls(tournament)
        sight.hidden = sight.reveal.held
        return sight

    @property
    def revision(self) -> int:
        """Rises with every change, and with every cue that falls due between changes."""
        return self.tournament.revision * (MAX_LISTS * MAX_CUES + 1) + self.reveal.passed

    def rows(self, model: type[RowT]) -> QuerySet[RowT]:
        return self.within(model.objects.filter(tournament=self.tournament))

    def within(self, rows: QuerySet[RowT]) -> QuerySet[RowT]:
        """Bound rows that were found by their parent, whose index is the quicker way to them."""
        return rows.exclude(deed_id__in=self.hidden) if self.hidden else rows

    @cached_property
    def proclamation(self) -> Proclamation:
        return self.rows(Proclamation).latest("id")

    @cached_property
    def customs(self) -> Customs:
        return Customs.model_validate(self.proclamation.customs)

    @cached_property
    def today(self) -> Day:
        return self.rows(Day).latest("id")

    @property
    def is_practice(self) -> bool:
        return self.today.number <= self.customs.practice_days


@contextmanager
def one_moment() -> Iterator[None]:
    """Read from one snapshot, so that a deed done meanwhile is neither half seen nor spoilt."""
    with snapshot():
        yield
