"""The host's chest is shared by every list, so it is checked when one is undone by itself."""

from typing import Any

from django.dispatch import receiver

from knights.cards import chest
from tourney.core.acts import Act
from tourney.core.refusals import Refused
from tourney.core.undo import turned_out_of_order


@receiver(turned_out_of_order)
def keep_the_chest_solvent(act: Act, **_: Any) -> None:
    if chest(act.sight) < 0:
        raise Refused("The host has spent that gold since. Make a correction instead.")
