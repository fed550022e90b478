"""Replacing a tournament's codes, which voids the old ones. These are not deeds."""

import re

from tourney.core.log.actions import ActionContext, action
from tourney.core.models.tournament import new_code


@action
def renew_players_code(ctx: ActionContext) -> None:
    """The join cards hold this code, so they are void too."""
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
    """The marshals' links are made from this code, so they are void too."""
    ctx.require_dm()
    ctx.tournament.board_code = new_code()


SECRET_IN_PATH = re.compile(r"/(?:dm|marshal|join|board)/([\w-]+)/")
"""Every address that is its own password. The access test fails if one is not matched."""
