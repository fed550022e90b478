"""Actions that place and settle wagers. The host's chest takes the stakes and pays the winnings."""

from collections.abc import Collection
from dataclasses import replace

from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState
from tourney.core.errors import InvalidInput, Refused
from tourney.core.log.actions import ActionContext, action
from tourney.engine.names import counted
from tourney.prizes.actions.ledger import Ledger, open_ledger
from tourney.prizes.models import Settlement, Wager
from tourney.prizes.selectors.wagers import State, WagerBook, WagerState, offer
from tourney.stands.selectors.lookups import acting_guest
from tourney.stands.selectors.stands import Stands


@action
def lay_wager(
    ctx: ActionContext, *, guest: int, match: int, backed: int, stake: int, quoted: str = ""
) -> None:
    """Place a guest's wager. Refuse if the odds differ from `quoted`, the slug he was shown."""
    book = WagerBook(TournamentState(ctx.scope))
    who = acting_guest(ctx, Stands(book.state.scope), guest)
    summary, odds = offer(book, match, backed)
    if summary.foe_of(backed) in ctx.actor.knights:
        raise Refused("You may not wager against your own knight.")
    if any(ticket.guest == guest for ticket in book.on(match)):
        raise Refused(f"{who} has a wager on that match already.")
    if quoted not in ("", odds.slug):
        raise Refused(f"The odds have moved to {odds}. Choose again.")
    if stake > who.purse:
        raise InvalidInput(f"{who} has {who.purse:,} gp.")
    if stake < odds.min_stake:
        raise InvalidInput(f"At {odds}, stake at least {odds.min_stake} gp.")
    knight, foe = (book.state.knights[k] for k in (backed, summary.foe_of(backed)))
    ctx.log(f"{who} wagers {stake:,} gp on {knight} against {foe}, at {odds}.")
    wager = Wager(match_id=match, guest_id=guest, backed_id=backed, stake=stake)
    wager.odds_wins, wager.odds_stake = odds
    ctx.write(wager)
    with open_ledger(ctx) as ledger:
        ledger.pay(guest, None, stake, f"Staked on {knight}")


@action
def hand_back(ctx: ActionContext, *, wager: int) -> None:
    """Refund a mistaken wager. The bettor may place another while betting is open."""
    ctx.require_dm()
    book = WagerBook(TournamentState(ctx.scope))
    if not (ticket := next((t for t in book.tickets if t.id == wager), None)):
        raise Refused("There is no such wager.")
    if ticket.state is not State.OPEN:
        raise Refused("That wager is settled.")
    ctx.log(f"A wager of {ticket.stake:,} gp on {book.state.knights[ticket.backed]} is returned.")
    _change_states(ctx, {ticket: State.STRUCK})


def settle_wagers(ctx: ActionContext, matches: Collection[int]) -> None:
    """Settle, reopen or correct the wagers on these matches to agree with their current results."""
    book = WagerBook(TournamentState(ctx.scope))
    if not (tickets := [ticket for match in matches for ticket in book.on(match)]):
        return
    summaries = {summary.id: summary for summary in book.state.matches}
    due = {ticket: _expected_state(ticket, summaries.get(ticket.match)) for ticket in tickets}
    if changes := {ticket: state for ticket, state in due.items() if state is not ticket.state}:
        how = "open again" if set(changes.values()) == {State.OPEN} else "settled"
        ctx.add_to_log(f"{counted(len(changes), 'wager is', 'wagers are')} {how}.")
        _change_states(ctx, changes)


def _expected_state(ticket: WagerState, match: MatchSummary | None) -> State:
    if match and not match.outcome:
        return State.OPEN
    if not match or not match.winner:
        return State.RETURNED
    return State.WON if match.winner == ticket.backed else State.LOST


def _change_states(ctx: ActionContext, changes: dict[WagerState, State]) -> None:
    ctx.write_all(Settlement(wager_id=ticket.id, state=state) for ticket, state in changes.items())
    with open_ledger(ctx) as ledger:
        for ticket, state in changes.items():
            _pay_the_difference(ledger, ticket, replace(ticket, state=state))


def _pay_the_difference(ledger: Ledger, old: WagerState, new: WagerState) -> None:
    if not (gold := new.paid - old.paid):
        return
    how = "corrected" if old.state is not State.OPEN else "won" if gold > new.stake else "returned"
    reason = f"Wager {how}" if new.is_own else f"Wager on {ledger.knights[new.backed]} {how}"
    if gold > 0:
        ledger.give_prize(new.guest or new.backed, gold, reason)
    else:
        ledger.take_back_prize(new.guest or new.backed, -gold, reason)
