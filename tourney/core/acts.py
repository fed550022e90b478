"""Actions: the only way to change the game. Each is one transaction and at most one deed."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from random import Random, SystemRandom
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from tourney.core import tidings
from tourney.core.models import Chronicled, Day, Deed, Pace, Proclamation, Scene, Tournament
from tourney.core.refusals import AlreadyDone, Forbidden, Refused
from tourney.core.rules.customs import Customs
from tourney.core.sight import Sight
from tourney.core.spoilers import run_without_spoilers
from tourney.core.storage import holding

P = ParamSpec("P")
T = TypeVar("T")
RowT = TypeVar("RowT", bound=Chronicled)

deed_done = Signal()
"""Sent with `act` before its transaction ends, so that a higher app can add rows to the deed."""


@dataclass(frozen=True)
class Actor:
    name: str
    is_dm: bool = False
    phone: str = ""
    knights: frozenset[int] = frozenset()
    marshal_of: int = 0
    """The list that he runs, if he is a marshal."""

    @property
    def is_judge(self) -> bool:
        return self.is_dm or bool(self.marshal_of)


DM = Actor("The DM", is_dm=True)


@contextmanager
def changing(tournament: Tournament) -> Iterator[Tournament]:
    """Lock a tournament for any change, deed or not, and tell the screens once it is committed."""
    with holding(tournament) as locked:
        yield locked
        locked.revision += 1
        locked.changed_at = timezone.now()
        locked.save()
        # Not a partial: Django logs a failed callback by its name.
        transaction.on_commit(lambda: tidings.announce(locked.pk), robust=True)


class Act:
    """Somebody at a tournament, about to do something. `key` names the tap that asked for it.

    Until an action opens it, its `sight` holds only what that person may see.
    """

    def __init__(
        self, tournament: Tournament, actor: Actor, key: str = "", rng: Random | None = None
    ) -> None:
        self.actor = actor
        self.key = key
        self.rng = rng or SystemRandom()
        self.is_open = False
        self.shown_price: int | None = None
        self._begin(tournament)
        self.sight.hidden = self.unseen()

    def unseen(self) -> frozenset[int]:
        """Return the deeds that the actor may not see yet. A marshal sees those of his own list."""
        held = frozenset() if self.actor.is_dm else self.sight.reveal.held
        if held and self.actor.marshal_of:
            own = self.tournament.deeds.filter(pk__in=held, list_number=self.actor.marshal_of)
            return held.difference(own.values_list("pk", flat=True))
        return held

    def _begin(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.sight = Sight(tournament)
        self._is_finished = False
        self.deed: Deed | None = None
        self.list_number = 0
        self.written: list[Chronicled] = []
        self._shows: list[tuple[dict[str, Any] | None, float]] = []

    @property
    def customs(self) -> Customs:
        return self.sight.customs

    @property
    def is_done(self) -> bool:
        """This tap has made its deed already."""
        return bool(self.key) and self.tournament.deeds.filter(key=self.key, in_force=True).exists()

    def require_dm(self) -> None:
        if not self.actor.is_dm:
            raise Forbidden("Only the DM may do that.")

    def require_judge(self) -> None:
        """The DM, or a marshal, whom `enter_list` then holds to his own."""
        if not self.actor.is_judge:
            raise Forbidden("Only the DM may do that.")

    def enter_list(self, number: int) -> None:
        """Say which list this is done on, before the deed is recorded."""
        if self.actor.marshal_of and number != self.actor.marshal_of:
            raise Forbidden(f"You are the marshal of list {self.actor.marshal_of} only.")
        if not self.deed:
            self.list_number = number

    def require_seat(self, knight: int) -> None:
        if not self.actor.is_dm and knight not in self.actor.knights:
            raise Forbidden("That is not your knight.")

    def require_price(self, gold: int) -> None:
        """Refuse to charge anything but the price that was on the button."""
        if self.shown_price not in (None, gold):
            raise Refused(f"The price is now {gold:,} gp, not {self.shown_price:,}. Choose again.")

    def record(self, words: str) -> Deed:
        """Open the deed. An action that calls others shares it, and the first words stand."""
        if not self.deed:
            last = self.tournament.deeds.values_list("number", flat=True).last() or 0
            self.deed = Deed.objects.create(
                tournament=self.tournament,
                number=last + 1,
                list_number=self.list_number,
                actor=self.actor.name,
                key=self.key or secrets.token_hex(16),
                words=words,
            )
        return self.deed

    def tell(self, words: str) -> None:
        """Record the deed or, if it is open already, add what it led to."""
        if self.deed:
            self.deed.words += f" {words}"
            self.deed.save(update_fields=["words"])
        else:
            self.record(words)

    def write(self, row: RowT) -> RowT:
        return self.write_all([row])[0]

    def write_all(self, rows: Iterable[RowT]) -> list[RowT]:
        """Store rows of one model under this deed."""
        assert self.deed, "Record the deed before writing its rows."
        if not (batch := list(rows)):
            return batch
        for row in batch:
            row.tournament, row.deed = self.tournament, self.deed
        type(batch[0]).objects.bulk_create(batch)
        self.written += batch
        self.tournament.remark(batch[0]._meta.label, self.deed.pk)
        if isinstance(batch[0], Proclamation | Day):
            self.sight = Sight(self.tournament)
        return batch

    def wrote(self, model: type[RowT]) -> list[RowT]:
        return [row for row in self.written if isinstance(row, model)]

    def show(self, shown: dict[str, Any], seconds: float) -> None:
        """Give the room one beat of this deed. It learns the whole deed with the last of them."""
        self._shows.append((shown, seconds * Pace(self.tournament.pace).factor))

    @contextmanager
    def opened(self) -> Iterator[None]:
        with changing(self.tournament) as tournament:
            self._begin(tournament)
            if self.is_done:
                raise AlreadyDone
            self.is_open = True
            try:
                yield
                self.finish()
            finally:
                self.is_open = False

    def finish(self) -> None:
        """Let the other apps add to the deed, and queue it for the board."""
        if self.deed and not self._is_finished:
            self._is_finished = True
            deed_done.send(sender=Deed, act=self)
            self.cue(self.deed)

    def cue(self, deed: Deed) -> None:
        reveal = self.sight.reveal
        if self._shows:
            reveal = reveal.then(deed.pk, deed.list_number, self._shows)
            if self.tournament.scene != Scene.CURTAIN and not reveal.is_paused:
                self.tournament.scene = Scene.FOLLOW
        elif self.actor.is_judge:
            # He knows how the pass ends, so what he does next could give it away.
            reveal = reveal.behind(deed.pk, deed.list_number, self.customs.lists)
        self.tournament.cues = reveal.stored()


def action(function: Callable[Concatenate[Act, P], T]) -> Callable[Concatenate[Act, P], T]:
    """Run under the tournament's lock, all or nothing. Inside another action, join its deed."""

    @wraps(function)
    def run(act: Act, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if act.is_open:
            return function(act, *args, **kwargs)
        with act.opened():
            if act.unseen():
                return run_without_spoilers(act, lambda each: function(each, *args, **kwargs))
            return function(act, *args, **kwargs)

    return run
