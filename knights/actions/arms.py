"""Actions that give a knight a coat of arms designed by a player or the DM."""

from knights.actions.roster import new_revision
from knights.drafts import KnightDraft
from knights.heraldry import Arms
from knights.selectors.arms import objection
from knights.selectors.knights import KnightState, knight_states, require_knight
from tourney.core.errors import AlreadyDone, Forbidden, InvalidInput, Refused
from tourney.core.log.actions import ActionContext, action
from tourney.core.log.scope import ReadScope


def require_design_permission(ctx: ActionContext, knight: int) -> dict[int, KnightState]:
    """Check that the actor may design this knight's arms. Return the knights the actor may see."""
    ctx.require_seat(knight)
    if ctx.actor.is_dm:
        return knight_states(ctx.scope)
    visible = knight_states(ReadScope.public(ctx.tournament))
    if not require_knight(visible, knight).is_player:
        raise Forbidden("A lent knight keeps his own arms.")
    if not ctx.settings.own_arms:
        raise Refused("Players cannot design arms at this tournament.")
    return visible


@action
def set_arms(ctx: ActionContext, *, knight: int, arms: Arms) -> None:
    visible, knights = require_design_permission(ctx, knight), knight_states(ctx.scope)
    who = require_knight(knights, knight)
    if arms == who.true_arms:
        raise AlreadyDone
    if (conflict := objection(arms, who, visible.values())) and conflict.is_blocking:
        raise InvalidInput(conflict.words)
    if any(other.true_arms == arms for other in knights.values()):
        raise InvalidInput("Another knight has exactly those arms.")
    ctx.log(f"{who} takes new arms: {arms.blazon}.")
    ctx.write(new_revision(knight, KnightDraft.of(who), arms))
