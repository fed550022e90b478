"""Keep phones from learning how a match goes before the board shows it."""

from typing import Any

from django.dispatch import receiver

from knights.models import Kit, KnightRevision, PurseLine, Wound
from lists.field import Field
from lists.models import Result, Roll
from tourney.core.acts import Act, deed_done
from tourney.core.refusals import BoardIsBehind
from tourney.core.steering import follow_again


def being_shown(field: Field) -> set[int]:
    """Return the knights whom the board is showing now, or will show without the DM's word."""
    cues = field.sight.reveal.under_way if field.sight.hidden else []
    if any("melee" in cue for cue in cues):
        return set(field.knights)
    matches = {cue.get("match") for cue in cues}
    return {knight for f in field.fixtures if f.id in matches for knight in f.knights}


def require_no_spoiler(field: Field, *knights: int) -> None:
    """Refuse to answer about a knight whose pass is being shown, however that pass ends."""
    if not being_shown(field).isdisjoint(knights):
        raise BoardIsBehind


@receiver(deed_done)
def leave_riders_alone(act: Act, **_: Any) -> None:
    """Stop a phone from changing the purse, gear or wounds of a knight who is being shown."""
    if act.sight.hidden and not act.list_number:
        rows = (r for r in act.written if isinstance(r, Kit | KnightRevision | PurseLine | Wound))
        require_no_spoiler(Field(act.sight), *(row.knight_id for row in rows if row.knight_id))


@receiver(deed_done)
def show_the_match(act: Act, **_: Any) -> None:
    """Take any other scene off the board when the match in hand moves on."""
    if act.list_number and (act.wrote(Roll) or any(row.call_id for row in act.wrote(Result))):
        follow_again(act)
