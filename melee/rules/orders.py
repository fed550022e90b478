"""Validates melee orders, and chooses orders for knights who give none."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from lists.systems.sides import Side
from melee.rules.field import Field
from melee.rules.fighters import Fighter, Status
from melee.rules.plans import Kind, Order

MAX_ATTACKERS = 3
RESTED_PERCENT = 40
"""By default a resting knight returns to the field at this percentage of his hit points."""


def why_not(field: Field, order: Order) -> str:
    """Return why an order is illegal, as a template with `{me}` and `{target}`, or else ""."""
    if not (knight := field.get(order.knight)):
        return "That knight is not in the melee."
    if knight.is_out:
        return f"{{me}} is {knight.status}, and out of the fight."
    if knight.is_on_paper:
        return "The DM has fought this exchange for {me}."
    if field.is_duel and order.kind not in (Kind.ATTACK, Kind.YIELD):
        return "In a single combat, a knight can only attack or yield."
    if knight.status is Status.REFUGE:
        stays_or_returns = order.kind in (Kind.RETIRE, Kind.RETURN)
        return "" if stays_or_returns else "{me} is in the refuge, and must return first."
    if order.kind is Kind.RETURN:
        return "{me} is on the field already."
    if order.kind is Kind.YIELD and not field.attackers(knight):
        return "Nobody is fighting {me} to yield to."
    return _why_not_target(field, knight, order) if order.kind.has_a_target else ""


def _why_not_target(field: Field, knight: Fighter, order: Order) -> str:
    target = field.get(order.target)
    if not target or target is knight:
        return "Choose another knight of the melee."
    if (target.side is knight.side) == (order.kind is Kind.ATTACK):
        return "{target} is an ally." if order.kind is Kind.ATTACK else "{target} is a foe."
    if not target.is_on_the_field:
        return f"{{target}} is {target.status.label}."
    return "{target} is fighting on paper." if target.is_on_paper else ""


def captor_on_yielding(field: Field, knight: Fighter) -> Fighter | None:
    foes = field.attackers(knight)
    return max(foes, key=lambda foe: (foe.id == knight.foe, foe.renown), default=None)


def movements(field: Field, given: Iterable[Order]) -> list[Order]:
    """List who yields, retires and returns, whether by his order or by default."""
    orders = {order.knight: order for order in given if not why_not(field, order)}
    for side in Side:
        present = [fighter for fighter in field.afield(side) if fighter.can_fight]
        is_held = any(not fighter.is_failing for fighter in present)
        for fighter in field.members(side, Status.REFUGE):
            if fighter.health >= RESTED_PERCENT or not present:
                orders.setdefault(fighter.id, Order(fighter.id, Kind.RETURN))
        for fighter in (fighter for fighter in present if fighter.is_failing):
            if field.is_duel and any(foe.health > fighter.health for foe in field):
                orders.setdefault(fighter.id, Order(fighter.id, Kind.YIELD))
            # A side's last knights keep fighting, because a side that leaves the field loses.
            elif is_held:
                orders.setdefault(fighter.id, Order(fighter.id, Kind.RETIRE))
    return [order for order in orders.values() if not order.kind.has_a_target]


def attacks(field: Field, given: Iterable[Order], rng: Random) -> list[Order]:
    """Give everyone on the field an order to attack, aid or guard: his own, if it is legal."""
    orders = {o.knight: o for o in given if o.kind.has_a_target and not why_not(field, o)}
    ranks = [[fighter for fighter in field.afield(side) if fighter.can_fight] for side in Side]
    targets = Counter(order.target for order in orders.values() if order.kind is Kind.ATTACK)
    for side in Side:
        present = {foe.id for foe in ranks[side.foe]}
        for place, fighter in enumerate(ranks[side]):
            if fighter.id not in orders and present:
                if fighter.foe in present and targets[fighter.foe] < MAX_ATTACKERS:
                    order = Order(fighter.id, Kind.ATTACK, fighter.foe)
                else:
                    order = _new_order(place, ranks[side], ranks[side.foe], targets, rng)
                orders[fighter.id] = order
                targets[order.target] += order.kind is Kind.ATTACK
    return list(orders.values())


def _new_order(
    place: int,
    allies: list[Fighter],
    foes: list[Fighter],
    targets: Counter[int | None],
    rng: Random,
) -> Order:
    """Choose a new order. The top third fight each other; the rest aid, guard or fight equals."""
    knight, best = allies[place].id, -(-len(allies) // 3)
    if place >= best and (chance := rng.random()) < 0.4:
        kind = Kind.AID if chance < 0.25 else Kind.GUARD
        return Order(knight, kind, rng.choice(allies[:best]).id)
    peer = place * len(foes) // len(allies)
    near = foes[peer : peer + 3] + foes[max(0, peer - 3) : peer][::-1]
    return Order(knight, Kind.ATTACK, min(near, key=lambda foe: targets[foe.id]).id)
