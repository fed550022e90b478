"""Laying wagers, and keeping each in step with its match. The host's chest takes and pays."""

from collections.abc import Collection
from dataclasses import replace

from lists.field import Field
from lists.fixtures import Fixture
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.names import counted
from tourney.crowd.actions.guests import acting_guest
from tourney.crowd.stands import Stands
from tourney.prizes.books import Books, open_books
from tourney.prizes.models import Settlement, Wager
from tourney.prizes.rules.quotes import Odds
from tourney.prizes.wagers import Book, State, Ticket


def offer(book: Book, match: int, backed: int) -> tuple[Fixture, Odds]:
    if not book.field.customs.wagers:
        raise Refused("No wagers are taken at this tournament.")
    if not (fixture := next((f for f in book.open_matches if f.id == match), None)):
        raise Refused("The book is closed on that match.")
    if backed not in fixture.knights:
        raise Refused("That knight is not in that match.")
    return fixture, book.odds(fixture)[backed]


@action
def lay_wager(
    act: Act, *, guest: int, match: int, backed: int, stake: int, quoted: str = ""
) -> None:
    """`quoted` is the slug of the odds that he was shown, which are the only ones he agreed to."""
    book = Book(Field(act.sight))
    who = acting_guest(act, Stands(book.field.sight), guest)
    fixture, odds = offer(book, match, backed)
    if fixture.foe_of(backed) in act.actor.knights:
        raise Refused("You may not wager against your own knight.")
    if any(ticket.guest == guest for ticket in book.on(match)):
        raise Refused(f"{who} has a wager on that match already.")
    if quoted not in ("", odds.slug):
        raise Refused(f"The odds have moved to {odds}. Choose again.")
    if stake > who.purse:
        raise Impossible(f"{who} has {who.purse:,} gp.")
    if stake < odds.least_stake:
        raise Impossible(f"At {odds}, stake at least {odds.least_stake} gp.")
    knight, foe = (book.field.knights[k] for k in (backed, fixture.foe_of(backed)))
    act.record(f"{who} wagers {stake:,} gp on {knight} against {foe}, at {odds}.")
    wager = Wager(match_id=match, guest_id=guest, backed_id=backed, stake=stake)
    wager.odds_wins, wager.odds_stake = odds
    act.write(wager)
    with open_books(act) as books:
        books.pay_guest(guest, -stake, f"Staked on {knight}")


@action
def hand_back(act: Act, *, wager: int) -> None:
    """For a slip of the thumb. The bettor may lay another while the book is open."""
    act.require_dm()
    book = Book(Field(act.sight))
    if not (ticket := next((t for t in book.tickets if t.id == wager), None)):
        raise Refused("There is no such wager.")
    if ticket.state is not State.OPEN:
        raise Refused("That wager is settled.")
    act.record(
        f"A wager of {ticket.stake:,} gp on {book.field.knights[ticket.backed]} is returned."
    )
    _move(act, {ticket: State.STRUCK})


def settle_wagers(act: Act, matches: Collection[int]) -> None:
    """Bring the wagers on these matches to where the matches now stand, however they got there."""
    book = Book(Field(act.sight))
    if not (tickets := [ticket for match in matches for ticket in book.on(match)]):
        return
    fixtures = {fixture.id: fixture for fixture in book.field.fixtures}
    due = {ticket: _due(ticket, fixtures.get(ticket.match)) for ticket in tickets}
    if moves := {ticket: state for ticket, state in due.items() if state is not ticket.state}:
        how = "open again" if set(moves.values()) == {State.OPEN} else "settled"
        act.tell(f"{counted(len(moves), 'wager is', 'wagers are')} {how}.")
        _move(act, moves)


def _due(ticket: Ticket, fixture: Fixture | None) -> State:
    if fixture and not fixture.outcome:
        return State.OPEN
    if not fixture or not fixture.winner:
        return State.RETURNED
    return State.WON if fixture.winner == ticket.backed else State.LOST


def _move(act: Act, moves: dict[Ticket, State]) -> None:
    act.write_all(Settlement(wager_id=ticket.id, state=state) for ticket, state in moves.items())
    with open_books(act) as books:
        for ticket, state in moves.items():
            _pay_the_difference(books, ticket, replace(ticket, state=state))


def _pay_the_difference(books: Books, old: Ticket, new: Ticket) -> None:
    if not (gold := new.paid - old.paid):
        return
    how = "corrected" if old.state is not State.OPEN else "won" if gold > new.stake else "returned"
    if new.guest is not None:
        books.pay_guest(new.guest, gold, f"Wager on {books.knights[new.backed]} {how}")
    elif gold > 0:
        books.give_prize(new.backed, gold, f"Wager {how}")
    else:
        books.take_back_prize(new.backed, -gold, f"Wager {how}")
