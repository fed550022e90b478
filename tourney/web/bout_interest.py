"""Tells a run of NPC bouts which ones guests have bet on or introduced, so the board lingers."""

from typing import Any

from django.dispatch import receiver

from lists.actions.match.bouts import GuestInterest, bouts_starting
from lists.selectors.state import TournamentState
from tourney.core.log.actions import ActionContext
from tourney.prizes.selectors.wagers import State, WagerBook
from tourney.stands.selectors.stands import Stands


@receiver(bouts_starting)
def note_the_guests_interest(ctx: ActionContext, interest: GuestInterest, **_: Any) -> None:
    if ctx.settings.introductions:
        interest.introduced.update(Stands(ctx.scope).introductions)
    tickets = WagerBook(TournamentState(ctx.scope)).tickets
    interest.backed.update(ticket.match for ticket in tickets if ticket.state is State.OPEN)
