"""The wagers that a knight has laid on himself, and those that he may still lay."""

from dataclasses import dataclass

from knights.cards import Card
from lists.field import Field
from tourney.prizes.wagers import Book, Ticket


@dataclass(frozen=True)
class OwnOffer:
    match: int
    foe: str
    most: int
    ticket: Ticket | None


def own_offers(field: Field, knight: Card) -> list[OwnOffer]:
    """For his unfinished matches. He keeps back the gold that it costs to enter."""
    book, offers = Book(field), []
    for fixture in field.matches(knight):
        event, foe = field.event(fixture.is_beside), field.knights[fixture.foe_of(knight.id)]
        if fixture.outcome or not event.system.has_own_wagers:
            continue
        ticket = next((t for t in book.on(fixture.id) if t.is_own and t.backed == knight.id), None)
        kept = event.cost(knight) if fixture.is_waiting and fixture.is_charged else 0
        most = min(event.most_stake(knight, foe), knight.purse - kept)
        if ticket or (most > 0 and fixture in book.open_matches):
            offers.append(OwnOffer(fixture.id, foe.name, most, ticket))
    return offers
