"""Actions by which a knight gives an order, or attacks a protected foe."""

from lists.actions.judges import judge_foul
from melee.models import GivenOrder
from melee.rules.orders import MAX_ATTACKERS
from melee.rules.plans import Kind, Order
from melee.selectors.lookups import (
    PROTECTED_ATTACK_FOULS,
    protected_attack_foul,
    require_active_melee,
    require_legal,
    require_pause,
)
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext, action


@action
def give_order(
    ctx: ActionContext,
    *,
    number: int,
    knight: int,
    kind: Kind,
    target: int | None = None,
    rolls_own: bool = False,
    warned: bool = False,
) -> None:
    """Record an order. An attack on a protected foe is refused, or is a foul if `warned`."""
    ctx.require_seat(knight)
    melee = require_pause(ctx, number)
    foe = melee.field.get(target)
    if kind is Kind.ATTACK and foe and foe.status in PROTECTED_ATTACK_FOULS:
        if not warned:
            raise Refused(protected_attack_foul(melee, knight, foe.id)[2])
        strike_the_protected(ctx, knight=knight, target=foe.id)
        return
    order = Order(knight, kind, target if kind.has_a_target else None)
    require_legal(melee, melee.field, order)
    name = melee.names.get(order.target or 0, "")
    others = (o for o in melee.orders.values() if o.knight != knight and o.kind is Kind.ATTACK)
    if kind is Kind.ATTACK and sum(other.target == target for other in others) >= MAX_ATTACKERS:
        raise Refused(f"{MAX_ATTACKERS} knights are set on {name} already, and no more can reach.")
    ctx.log(f"{melee.names[knight]} will {order.text(melee.names)}.")
    given = {"knight_id": knight, "kind": kind, "target_id": order.target}
    ctx.write(GivenOrder(exchange=number, rolls_own=rolls_own, **given))


@action
def strike_the_protected(ctx: ActionContext, *, knight: int, target: int) -> None:
    """Penalise a deliberate attack on a protected foe. The attack does no damage."""
    ctx.require_seat(knight)
    name, penalty, _ = protected_attack_foul(require_active_melee(ctx), knight, target)
    judge_foul(ctx, knight=knight, name=name, penalty=penalty)
