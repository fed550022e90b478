"""Every read goes through a sight, which says how much of the chronicle the reader may see."""

import time
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Self, TypeVar

from django.db.models import QuerySet

from tourney.core.models import Chronicled, Day, Pace, Proclamation, Scene, Tournament
from tourney.core.moments import moment
from tourney.core.recall import recalled
from tourney.core.rules.customs import MAX_LISTS, Customs
from tourney.core.rules.reveal import MAX_CUES
from tourney.core.rules.reveals import Reveals
from tourney.core.storage import snapshot

RowT = TypeVar("RowT", bound=Chronicled)

KEPT = (Proclamation._meta.label, Day._meta.label)
"""The tables that a sight reads once, and keeps."""


class Sight:
    """The DM's view: every deed in force."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        is_held = tournament.is_paused or tournament.scene == Scene.CURTAIN
        self.reveal = Reveals.load(
            tournament.cues, time.time(), is_held, tournament.pace == Pace.BY_HAND
        )
        self.hidden: frozenset[int] = frozenset()
        self._tables: set[str] = set()
        self._marks = list(map(tournament.mark, KEPT))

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
        self._tables.add(rows.model._meta.label)
        return rows.exclude(deed_id__in=self.hidden) if self.hidden else rows

    @property
    def is_current(self) -> bool:
        """All that it reads is true to the tournament's marks."""
        return self.tournament.is_current and self._marks == list(map(self.tournament.mark, KEPT))

    def stamp(self, table: str) -> Hashable:
        """Equal only while this sight sees the same rows of that table."""
        token, latest_deed = self.tournament.mark(table)
        return token, frozenset(deed for deed in self.hidden if deed <= latest_deed)

    @contextmanager
    def noting_tables(self) -> Iterator[set[str]]:
        """Those that are read meanwhile."""
        before, self._tables = self._tables, set(KEPT)
        try:
            yield self._tables
        finally:
            self._tables = before

    def note_tables(self, tables: Iterable[str]) -> None:
        self._tables.update(tables)

    def last(self, model: type[RowT]) -> RowT | None:
        return _last(self, model)

    @cached_property
    def proclamation(self) -> Proclamation:
        proclamation = self.last(Proclamation)
        assert proclamation, "The founding deed writes one, and cannot be undone."
        return proclamation

    @cached_property
    def customs(self) -> Customs:
        return _customs(self)

    @cached_property
    def today(self) -> Day:
        day = self.last(Day)
        assert day, "The founding deed writes one, and cannot be undone."
        return day

    @property
    def is_practice(self) -> bool:
        return self.today.number <= self.customs.practice_days


@recalled
def _last(sight: Sight, model: type[RowT]) -> RowT | None:
    return sight.rows(model).last()


@recalled
def _customs(sight: Sight) -> Customs:
    return Customs.model_validate(sight.proclamation.customs)


@contextmanager
def one_moment() -> Iterator[None]:
    """Read from one snapshot, so that a deed done meanwhile is neither half seen nor spoilt."""
    with snapshot(), moment():
        yield
