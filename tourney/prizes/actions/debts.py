"""Repaying and forgiving debts."""

from knights.models import PurseLine
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.prizes.books import Books, open_books
from tourney.prizes.claims import State, debts
from tourney.prizes.rules.repayments import repayments


@action
def repay_debt(act: Act, *, debtor: int, creditor: int | None = None) -> None:
    """Repay as much of a debt as the purse allows."""
    act.require_seat(debtor)
    with open_books(act) as books:
        owed, who = _owed(books, debtor, creditor), books.knights[debtor]
        act.require_price(owed)
        if not (gold := min(owed, who.purse)):
            raise Refused(f"The purse of {who} is empty.")
        act.record(_repay(books, debtor, creditor, gold))


@action
def forgive_debt(act: Act, *, debtor: int, creditor: int | None = None) -> None:
    if creditor is None:
        act.require_dm()
    else:
        act.require_seat(creditor)
    with open_books(act) as books:
        owed, to = _owed(books, debtor, creditor), _name(books, creditor)
        act.record(f"{books.knights[debtor]} is forgiven the {owed:,} gp owed to {to}.")
        books.owe(debtor, creditor, -owed)
        # The ransoms behind it shrink too, so that no correction returns gold that was never paid.
        for case in reversed(list(books.cases.values())):
            if owed and (case.loser, case.winner, case.state) == (debtor, creditor, State.RANSOMED):
                books.step(case, State.RANSOMED, max(0, case.ransom - owed))
                owed = max(0, owed - case.ransom)


def let_npcs_repay(act: Act) -> None:
    """Make each non-player knight whom this deed paid repay his debts with that gold."""
    paid = {line.knight_id for line in act.wrote(PurseLine) if line.knight_id and line.gold > 0}
    if not paid or paid.isdisjoint(debtor for debtor, _ in debts(act.sight)):
        return
    with open_books(act) as books:
        purses = {k.id: k.purse for k in books.knights.values() if not k.is_played}
        for debtor, creditor, gold, is_set_off in repayments(+books.debts, purses, paid):
            if is_set_off:
                books.owe(debtor, creditor, -gold)
            else:
                act.tell(_repay(books, debtor, creditor, gold))


def _repay(books: Books, debtor: int, creditor: int | None, gold: int) -> str:
    who, to = books.knights[debtor], _name(books, creditor)
    books.pay(debtor, creditor, gold, f"Debt of {who} to {to}")
    books.owe(debtor, creditor, -gold)
    return f"{who} repays {gold:,} gp to {to}."


def _owed(books: Books, debtor: int, creditor: int | None) -> int:
    if not (owed := books.debts[debtor, creditor]):
        raise Refused("There is no such debt.")
    return owed


def _name(books: Books, creditor: int | None) -> str:
    return "the host" if creditor is None else books.knights[creditor].name
