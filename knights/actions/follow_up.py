"""The follow-up step that refuses an out-of-order undo if it would overdraw the host's chest."""

from knights.selectors.knights import chest
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext


def refuse_overdrawn_chest(ctx: ActionContext) -> None:
    if chest(ctx.scope) < 0:
        raise Refused("The host has spent that gold since. Make a correction instead.")
