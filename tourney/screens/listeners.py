"""Makes a run of bouts linger on the board where the guests have a part in it."""

from typing import Any

from django.dispatch import receiver

from lists.actions.bouts import Interest, bouts_starting
from lists.field import Field
from tourney.core.acts import Act
from tourney.crowd.stands import Stands
from tourney.prizes.wagers import Book, State


@receiver(bouts_starting)
def note_the_guests_interest(act: Act, interest: Interest, **_: Any) -> None:
    if act.customs.introductions:
        interest.introduced.update(Stands(act.sight).introductions)
    tickets = Book(Field(act.sight)).tickets
    interest.backed.update(ticket.match for ticket in tickets if ticket.state is State.OPEN)
