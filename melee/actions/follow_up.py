"""The follow-up step that keeps the melee consistent with other actions, in their transaction."""

from knights.models import Entry, Wound
from lists.models import Closing, MatchAttempt
from lists.selectors.state import TournamentState
from melee.actions.turns import write_turn
from melee.models import Turn
from melee.rules.events import Event
from melee.rules.fighters import Status
from melee.selectors.state import MeleeState
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext
from tourney.core.models import Day
from tourney.engine.messages import Message


def sync_active_melee(ctx: ActionContext) -> None:
    """Refuse actions that must wait for the melee, and apply withdrawals and returns to it."""
    must_wait = any(isinstance(row, MatchAttempt | Closing | Day | Wound) for row in ctx.written)
    if ctx.wrote(Turn) or not (must_wait or ctx.wrote(Entry)):
        return
    melee = MeleeState(TournamentState(ctx.scope))
    if not melee.is_under_way:
        return
    if must_wait:
        raise Refused("That must wait until the melee is over.")
    events = []
    for entry in ctx.wrote(Entry):
        fighter = melee.fighters.get(entry.knight_id)
        if not fighter:
            continue
        is_entered = entry.status == Entry.Status.ENTERED
        if is_entered and fighter.status is Status.GONE:
            fighter.status = Status.FIELD
            events.append(Event(Message("melee.returns"), fighter.id, status=Status.FIELD))
        elif not is_entered and fighter.status in (Status.FIELD, Status.REFUGE):
            fighter.status, fighter.foe = Status.GONE, None
            quits = Message("melee.quits", {"status": str(entry.status)})
            events.append(Event(quits, fighter.id, status=Status.GONE))
    if events:
        write_turn(ctx, melee, events)
