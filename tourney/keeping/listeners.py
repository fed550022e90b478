"""A backup follows every match, and the melee."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from lists.models import Result
from melee.models import Turn
from tourney.core.acts import Act, deed_done
from tourney.keeping.keeper import keeper


@receiver(deed_done)
def back_up_after_a_match(act: Act, **_: Any) -> None:
    if any(r.call_id for r in act.wrote(Result)) or any(t.is_over for t in act.wrote(Turn)):
        transaction.on_commit(lambda: keeper.back_up_soon(act.tournament.pk), robust=True)
