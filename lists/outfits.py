"""A knight between matches: each sheet that he can do something with, and what he could do."""

from dataclasses import dataclass

from knights.cards import Card
from lists.events import Event
from lists.field import Field
from lists.rules.stakes import Dealing


@dataclass(frozen=True)
class Outfit:
    event: Event
    card: Card
    """Under that event's rules."""
    dealings: list[Dealing]
    why_not: str


def why_not_deal(field: Field, knight: Card) -> str:
    if field.is_riding(knight):
        return f"{knight} is in the lists. That must wait until the match is over."
    return ""


def outfits(field: Field, knight: Card) -> list[Outfit]:
    return [
        Outfit(event, event.card(knight), dealings, why_not_deal(field, knight))
        for event in field.events
        if (dealings := event.dealings(knight)) or event.is_beside
    ]
