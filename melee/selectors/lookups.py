"""Finds the melee that a request names, or refuses."""

from lists.selectors.state import TournamentState
from melee.selectors.state import MeleeState
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext


def require_active_melee(ctx: ActionContext, number: int | None = None) -> MeleeState:
    """Return the melee. Refuse unless it is under way and `number` is None or its next exchange."""
    if not ctx.actor.is_dm and ctx.scope.reveal.held:
        raise Refused("Watch the board: the exchange is still being shown.")
    melee = MeleeState(TournamentState(ctx.scope))
    if not melee.is_under_way:
        raise Refused("The melee is over." if melee.is_over else "The melee has not begun.")
    if number not in (None, melee.number):
        raise Refused(f"That tap was for exchange {number}, and exchange {melee.number} is next.")
    return melee
