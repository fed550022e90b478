"""What must follow in the lists from a deed done anywhere, in the same transaction."""

from typing import Any

from django.dispatch import receiver

from knights.models import Entry
from lists.actions.challenges import free_challengers
from lists.field import Field
from lists.models import Pass, Result, Roll
from tourney.core.acts import Act, deed_done
from tourney.core.refusals import Refused


@receiver(deed_done)
def keep_the_card_rideable(act: Act, **_: Any) -> None:
    if all(isinstance(row, Roll | Pass) for row in act.written):
        return
    field = Field(act.sight)
    entries = (row for row in act.written if isinstance(row, Entry))
    if gone := {entry.knight_id for entry in entries if entry.status != Entry.Status.ENTERED}:
        if field.in_hand and gone & set(field.in_hand.knights):
            raise Refused("That knight is in the lists. End the match or call it off first.")
        act.write_all(Result(match_id=f.id) for f in field.queue if gone & set(f.knights))
        field = Field(act.sight)
    free_challengers(act, field)
