"""Runs non-player bouts, giving more time on the board to those that guests care about."""

from lists.actions.match.bouts import GuestInterest, run_bouts
from lists.selectors.state import TournamentState
from tourney.core.log.actions import ActionContext, action
from tourney.prizes.selectors.wagers import State, WagerBook
from tourney.stands.selectors.stands import Stands


@action
def run_bouts_for_guests(ctx: ActionContext, *, list_number: int = 1) -> None:
    tickets = WagerBook(TournamentState(ctx.scope)).tickets
    interest = GuestInterest(
        introduced=set(Stands(ctx.scope).introductions if ctx.settings.introductions else ()),
        backed={ticket.match for ticket in tickets if ticket.match and ticket.state is State.OPEN},
    )
    run_bouts(ctx, list_number=list_number, interest=interest)
