"""The question that a match between two knights raises."""

from collections.abc import Iterable
from typing import Any

from knights.cards import Card
from lists.events import Event
from lists.field import Field, Kind
from lists.odds.question import Question
from lists.rules.bout import Bout
from lists.rules.combat import Rider
from tourney.core.rules.customs import LanceHead


def rider(field: Field, event: Event, knight: Card, lances: LanceHead) -> Rider[Any]:
    """As he would be called now: wounded as he stands, and with the gear that he may use."""
    card = event.card(event.seen_to(knight)[0])
    return Rider(card.sheet_in_use(field.customs).armed_with(lances), card.harm)


def question(field: Field, knights: Iterable[Card], lances: LanceHead, kind: str) -> Question:
    event = field.event(beside=kind == Kind.BESIDE)
    options = event.system.in_practice(event.options) if kind == Kind.PRACTICE else event.options
    riders = tuple(rider(field, event, knight, lances) for knight in knights)
    return Question(Bout(event.system, options, riders))
