"""The follow-up step that keeps the melee consistent with other actions, in their transaction."""

from knights.models import Entry, Wound
from lists.models import Closing, MatchAttempt
from lists.selectors.state import TournamentState
from melee.actions.turns import play
from melee.models import Turn
from melee.rules.fighters import Status
from melee.rules.moves import Shift
from melee.selectors.state import MeleeState
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext
from tourney.core.models import Day


def sync_active_melee(ctx: ActionContext) -> None:
    """Refuse actions that must wait for the melee, and apply withdrawals and returns to it."""
    if ctx.wrote(Turn):
        return
    if any(isinstance(row, MatchAttempt | Closing | Day | Wound) for row in ctx.written):
        last = ctx.scope.rows(Turn).values_list("is_over", flat=True).last()
        if last is False:
            raise Refused("That must wait until the melee is over.")
    if ctx.wrote(Entry):
        apply_entries(ctx)


def apply_entries(ctx: ActionContext) -> None:
    """Take off the field whoever is disqualified or has withdrawn, and put back the cleared."""
    melee = MeleeState(TournamentState(ctx.scope))
    for fighter in melee.field if melee.is_under_way else ():
        status = melee.state.knights[fighter.id].status
        has_left = status in (Entry.Status.DISQUALIFIED, Entry.Status.WITHDRAWN)
        if has_left and not fighter.is_out:
            play(ctx, melee, Shift(fighter.id, Status.GONE, why=str(status)))
        elif not has_left and fighter.status is Status.GONE:
            play(ctx, melee, Shift(fighter.id, Status.FIELD))
