"""What must follow in the melee from a deed done anywhere, in the same transaction."""

from typing import Any

from django.dispatch import receiver

from knights.models import Entry, Wound
from lists.field import Field
from lists.models import Call, Closing
from melee.actions.turns import write_turn
from melee.models import Turn
from melee.rules.events import Event
from melee.rules.fighters import Status
from melee.state import Melee
from tourney.core.acts import Act, deed_done
from tourney.core.models import Day
from tourney.core.refusals import Refused


@receiver(deed_done)
def keep_the_field_true(act: Act, **_: Any) -> None:
    if act.wrote(Turn) or not any(
        isinstance(r, Entry | Call | Closing | Day | Wound) for r in act.written
    ):
        return
    melee = Melee(Field(act.sight))
    if not melee.is_raging:
        return
    if any(isinstance(row, Call | Closing | Day | Wound) for row in act.written):
        raise Refused("That must wait until the melee is over.")
    events = []
    for entry in act.wrote(Entry):
        fighter = melee.fighters.get(entry.knight_id)
        if not fighter:
            continue
        if entry.status == Entry.Status.ENTERED and fighter.status is Status.GONE:
            fighter.status = Status.FIELD
            events.append(Event("{knight} returns to the field.", fighter.id, status=Status.FIELD))
        elif entry.status != Entry.Status.ENTERED and fighter.status in (
            Status.FIELD,
            Status.REFUGE,
        ):
            fighter.status, fighter.foe = Status.GONE, None
            events.append(
                Event(
                    f"{{knight}} is {entry.status}, and quits the field.",
                    fighter.id,
                    status=Status.GONE,
                )
            )
    if events:
        write_turn(act, melee, events)
