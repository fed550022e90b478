"""A signal receiver that refuses an out-of-order undo if it would overdraw the host's chest."""

from typing import Any

from django.dispatch import receiver

from knights.selectors.knights import chest
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext
from tourney.core.log.undo import toggled_out_of_order


@receiver(toggled_out_of_order)
def refuse_overdrawn_chest(ctx: ActionContext, **_: Any) -> None:
    if chest(ctx.scope) < 0:
        raise Refused("The host has spent that gold since. Make a correction instead.")
