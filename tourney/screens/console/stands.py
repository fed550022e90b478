"""The stands, from the console: words that wait, the guests, and the book of wagers."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from knights.cards import Card
from lists.field import Field
from tourney.core.acts import Act
from tourney.crowd.forms import SWITCHES
from tourney.crowd.stands import GuestCard, Petition, Stands
from tourney.prizes.wagers import Book, State
from tourney.screens.console.frame import console_page

SETTLED_SHOWN = 30


@dataclass(frozen=True)
class Note:
    words: Petition
    guest: GuestCard | None
    knight: Card | None


def waiting_words(field: Field) -> list[Note]:
    stands = Stands(field.sight)
    return [_note(field, stands, words) for words in stands.waiting]


@require_safe
def page(request: HttpRequest, act: Act) -> HttpResponse:
    field, stands = Field(act.sight), Stands(act.sight)
    wagers = [
        (
            ticket,
            stands.guests[ticket.guest] if ticket.guest else field.knights[ticket.backed],
            field.knights[ticket.backed],
        )
        for ticket in reversed(Book(field).tickets)
    ]
    context = {
        "switches": [(key, label, getattr(act.customs, key)) for key, label in SWITCHES.items()],
        "waiting_words": [_note(field, stands, words) for words in stands.waiting],
        "introductions": [_note(field, stands, words) for words in stands.introductions.values()],
        "guests": [_row(field, stands, guest) for guest in stands.guests.values()],
        "open": [row for row in wagers if row[0].state is State.OPEN],
        "settled": [row for row in wagers if row[0].state is not State.OPEN][:SETTLED_SHOWN],
    }
    return console_page(request, act, "stands", context)


def _note(field: Field, stands: Stands, words: Petition) -> Note:
    return Note(words, stands.guests.get(words.guest or 0), field.knights.get(words.knight or 0))


def _row(field: Field, stands: Stands, guest: GuestCard) -> dict[str, Any]:
    favour = stands.favours.get(guest.id)
    return {
        "guest": guest,
        "favour": favour,
        "wearer": favour and field.knights[favour.knight_id],
        "cures": stands.cures_left(guest).total(),
    }
