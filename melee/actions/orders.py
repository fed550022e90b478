"""Actions by which a knight gives an order, enters real dice or attacks a protected foe."""

from collections.abc import Sequence

from lists.actions.judges import judge_foul
from melee.models import GivenOrder, OwnDice
from melee.rules.orders import MAX_ATTACKERS, Kind, Order, why_not
from melee.selectors.lookups import require_active_melee
from melee.selectors.state import (
    PROTECTED_ATTACK_FOULS,
    protected_attack_foul,
    require_on_the_field,
)
from tourney.core.errors import InvalidInput, Refused
from tourney.core.log.actions import ActionContext, action
from tourney.engine.dice import D20, ImpossibleRoll

MAX_DICE = 100


@action
def give_order(
    ctx: ActionContext,
    *,
    number: int,
    knight: int,
    kind: Kind,
    target: int | None = None,
    warned: bool = False,
) -> None:
    """Record an order. An attack on a protected foe is refused, or is a foul if `warned`."""
    ctx.require_seat(knight)
    melee = require_active_melee(ctx, number)
    foe = melee.fighters.get(target or 0)
    if kind is Kind.ATTACK and foe and foe.status in PROTECTED_ATTACK_FOULS:
        if not warned:
            *_, warning = protected_attack_foul(melee, require_on_the_field(melee, knight), foe.id)
            raise Refused(warning)
        strike_the_protected(ctx, knight=knight, target=foe.id)
        return
    if not (fighter := melee.fighters.get(knight)):
        raise Refused("That knight is not in the melee.")
    order = Order(kind, target if kind.has_a_target else None)
    names = {"me": melee.names[knight], "target": melee.names.get(order.target or 0, "")}
    if reason := why_not(melee.fighters, fighter, order):
        raise Refused(reason.format(**names))
    rivals = [k for k, other in melee.orders.items() if other == order and k != knight]
    if kind is Kind.ATTACK and len(rivals) >= MAX_ATTACKERS:
        raise Refused(
            f"{MAX_ATTACKERS} knights are set on {names['target']} already, and no more can reach."
        )
    ctx.log(f"{names['me']} will {kind} {names['target']}".strip() + ".")
    ctx.write(GivenOrder(exchange=number, knight_id=knight, kind=kind, target_id=order.target))


@action
def roll_own_dice(
    ctx: ActionContext,
    *,
    number: int,
    knight: int,
    attack: Sequence[int],
    damage: Sequence[int] = (),
) -> None:
    ctx.require_seat(knight)
    melee = require_active_melee(ctx, number)
    fighter = require_on_the_field(melee, knight)
    if not 0 < len(attack) + len(damage) <= MAX_DICE:
        raise InvalidInput(f"Give from 1 to {MAX_DICE} dice.")
    try:
        checked = [D20.check(die) for die in attack], [fighter.weapon.check(die) for die in damage]
    except ImpossibleRoll as error:
        raise InvalidInput(str(error)) from None
    rolled = " and ".join(", ".join(map(str, dice)) for dice in checked if dice)
    ctx.log(f"{melee.names[knight]} rolls {rolled} for exchange {number}.")
    ctx.write(OwnDice(exchange=number, knight_id=knight, attack=checked[0], damage=checked[1]))


@action
def strike_the_protected(ctx: ActionContext, *, knight: int, target: int) -> None:
    """Penalise a deliberate attack on a protected foe. The attack does no damage."""
    ctx.require_seat(knight)
    melee = require_active_melee(ctx)
    name, penalty, _ = protected_attack_foul(melee, require_on_the_field(melee, knight), target)
    judge_foul(ctx, knight=knight, name=name, penalty=penalty)
