"""The host's chest is shared by every list, so it is checked when one is undone by itself."""

from typing import Any

from django.dispatch import receiver

from knights.selectors.knights import chest
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext
from tourney.core.log.undo import turned_out_of_order


@receiver(turned_out_of_order)
def keep_the_chest_solvent(ctx: ActionContext, **_: Any) -> None:
    if chest(ctx.scope) < 0:
        raise Refused("The host has spent that gold since. Make a correction instead.")
