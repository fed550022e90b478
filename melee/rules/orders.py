"""Validates melee orders, and chooses orders for knights who give none."""

from collections import Counter
from collections.abc import Iterable, Iterator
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
    """Give everyone on the field an order to attack, aid or guard: his own, if it is legal.

    A knight with no order answers whoever comes for him, so the field breaks into small knots.
    """
    orders = {o.knight: o for o in given if o.kind.has_a_target and not why_not(field, o)}
    ranks = [[fighter for fighter in field.afield(side) if fighter.can_fight] for side in Side]
    if not all(ranks):
        return list(orders.values())
    present = {fighter.id: fighter for rank in ranks for fighter in rank}
    targets = Counter(order.target for order in orders.values() if order.kind is Kind.ATTACK)

    def attack(knight: int | None, foe: int | None) -> None:
        is_free = knight in present and knight not in orders
        if knight and is_free and foe in present and targets[foe] < MAX_ATTACKERS:
            orders[knight] = Order(knight, Kind.ATTACK, foe)
            targets[foe] += 1

    for fighter in present.values():
        attack(fighter.id, fighter.foe)
    for order in [order for order in orders.values() if order.kind is Kind.ATTACK]:
        attack(order.target, order.knight)
    orders |= {o.knight: o for rank in ranks for o in _help(rank, rng) if o.knight not in orders}
    helpers = {order.knight for order in orders.values() if order.kind is not Kind.ATTACK}
    lines = [[f.id for f in rank if f.id not in helpers] or [f.id for f in rank] for rank in ranks]
    for side in Side:
        allies, foes = lines[side], lines[side.foe]
        for place, knight in enumerate(allies):
            if knight not in orders:
                peer = place * len(foes) // len(allies)
                near = foes[peer : peer + 3] + foes[max(0, peer - 3) : peer][::-1]
                foe = min(near, key=lambda foe: targets[foe])
                orders[knight] = Order(knight, Kind.ATTACK, foe)
                targets[foe] += 1
                attack(foe, knight)
    return list(orders.values())


def _help(rank: list[Fighter], rng: Random) -> Iterator[Order]:
    """Pick some of a side's lesser knights to aid or guard one of its best third."""
    best = -(-len(rank) // 3)
    for fighter in rank[best:]:
        if (chance := rng.random()) < 0.4:
            kind = Kind.AID if chance < 0.25 else Kind.GUARD
            yield Order(fighter.id, kind, rng.choice(rank[:best]).id)
