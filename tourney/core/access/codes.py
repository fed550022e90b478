"""Actions that replace a tournament's access codes. They are not logged and cannot be undone."""

from tourney.core.log.actions import ActionContext, action
from tourney.core.models.tournament import new_code


@action
def renew_players_code(ctx: ActionContext) -> None:
    """Replace the players' code. This also voids the join cards, which contain it."""
    ctx.require_dm()
    ctx.tournament.join_code = new_code()


@action
def renew_join_cards(ctx: ActionContext) -> None:
    ctx.require_dm()
    ctx.tournament.join_cards += 1


@action
def renew_spectators_code(ctx: ActionContext) -> None:
    ctx.require_dm()
    ctx.tournament.watch_code = new_code()


@action
def renew_board_code(ctx: ActionContext) -> None:
    """Replace the board's code. This also voids the marshals' links, which derive from it."""
    ctx.require_dm()
    ctx.tournament.board_code = new_code()
