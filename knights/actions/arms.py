"""A knight takes arms of his player's own design."""

from knights.actions.roster import new_revision
from knights.drafts import KnightDraft
from knights.heraldry import Arms
from knights.selectors.arms import objection
from knights.selectors.knights import KnightState, knight_states, pick
from tourney.core.errors import AlreadyDone, Forbidden, Impossible, Refused
from tourney.core.log.actions import ActionContext, action
from tourney.core.log.scope import ReadScope


def require_leave_to_design(ctx: ActionContext, knight: int) -> dict[int, KnightState]:
    """Gives the knights as the designer may know them."""
    ctx.require_seat(knight)
    if ctx.actor.is_dm:
        return knight_states(ctx.scope)
    known = knight_states(ReadScope.public(ctx.tournament))
    if not pick(known, knight).is_player:
        raise Forbidden("A lent knight keeps his own arms.")
    if not ctx.settings.own_arms:
        raise Refused("At this tournament the heralds grant all arms.")
    return known


@action
def assume_arms(ctx: ActionContext, *, knight: int, arms: Arms) -> None:
    known, field = require_leave_to_design(ctx, knight), knight_states(ctx.scope)
    who = pick(field, knight)
    if arms == who.true_arms:
        raise AlreadyDone
    if (found := objection(arms, who, known.values())) and found.is_final:
        raise Impossible(found.words)
    if any(other.true_arms == arms for other in field.values()):
        raise Impossible("The heralds have those very arms on their roll already.")
    ctx.log(f"{who} takes new arms: {arms.blazon}.")
    ctx.write(new_revision(knight, KnightDraft.of(who), arms))
