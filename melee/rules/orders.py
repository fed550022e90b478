"""Validates melee orders, and chooses default orders for knights who give none."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from lists.systems.sides import Side
from melee.rules.fighters import Fighter, Fighters, Status, on_the_field
from tourney.engine.schema import LenientEnum

MAX_ATTACKERS = 3
RESTED_PERCENT = 40
"""By default a resting knight returns to the field at this percentage of his hit points."""


class Kind(LenientEnum):
    ATTACK = "attack"
    AID = "aid"
    GUARD = "guard"
    RETIRE = "retire"
    RETURN = "return"
    YIELD = "yield"

    @property
    def has_a_target(self) -> bool:
        return self in (Kind.ATTACK, Kind.AID, Kind.GUARD)


@dataclass(frozen=True, slots=True)
class Order:
    kind: Kind
    target: int | None = None


def attackers(fighters: Fighters, knight: Fighter) -> list[Fighter]:
    return [f for f in fighters.values() if f.foe == knight.id and f.is_on_the_field]


def why_not(fighters: Fighters, knight: Fighter, order: Order) -> str:
    """Return why an order is illegal, as a template with `{me}` and `{target}`, or else ""."""
    if knight.status not in (Status.FIELD, Status.REFUGE):
        return f"{{me}} is {knight.status}, and out of the fight."
    if knight.is_on_paper:
        return "The DM has fought this exchange for {me}."
    if knight.status is Status.REFUGE:
        stays_or_returns = order.kind in (Kind.RETIRE, Kind.RETURN)
        return "" if stays_or_returns else "{me} is in the refuge, and must return first."
    if order.kind is Kind.RETURN:
        return "{me} is on the field already."
    if order.kind is Kind.YIELD and not attackers(fighters, knight):
        return "Nobody is fighting {me} to yield to."
    if not order.kind.has_a_target:
        return ""
    target = fighters.get(order.target or 0)
    if not target or target is knight:
        return "Choose another knight of the melee."
    if (target.side is knight.side) == (order.kind is Kind.ATTACK):
        return "{target} is an ally." if order.kind is Kind.ATTACK else "{target} is a foe."
    if not target.is_on_the_field:
        return f"{{target}} is {target.status.label}."
    return "{target} is fighting on paper." if target.is_on_paper else ""


def with_default_orders(
    fighters: Fighters, given: Mapping[int, Order], rng: Random
) -> dict[int, Order]:
    """Return each knight's order: the given one if it is still legal, or else a default."""
    orders = {k: order for k, order in given.items() if not why_not(fighters, fighters[k], order)}
    for fighter in fighters.values():
        if fighter.status is Status.REFUGE and not fighter.is_on_paper:
            is_rested = fighter.health >= RESTED_PERCENT
            orders.setdefault(fighter.id, Order(Kind.RETURN if is_rested else Kind.RETIRE))
    ranks = [[f for f in on_the_field(fighters, side) if not f.is_on_paper] for side in Side]
    for side in Side:
        staying = sum(not fighter.is_failing for fighter in ranks[side])
        for fighter in ranks[side]:
            # A side's last knights keep fighting, because a side that leaves the field loses.
            if fighter.id not in orders and fighter.is_failing and staying:
                orders[fighter.id] = Order(Kind.RETIRE)
    ranks = [[f for f in rank if orders.get(f.id) != Order(Kind.RETIRE)] for rank in ranks]
    attacks = Counter(order.target for order in orders.values() if order.kind is Kind.ATTACK)
    for side in Side:
        present = {foe.id for foe in ranks[side.foe]}
        for place, fighter in enumerate(ranks[side]):
            if fighter.id not in orders and present:
                if fighter.foe in present and attacks[fighter.foe] < MAX_ATTACKERS:
                    order = Order(Kind.ATTACK, fighter.foe)
                else:
                    order = _new_order(place, ranks[side], ranks[side.foe], attacks, rng)
                orders[fighter.id] = order
                attacks[order.target] += order.kind is Kind.ATTACK
    return orders


def _new_order(
    place: int,
    allies: list[Fighter],
    foes: list[Fighter],
    attacks: Counter[int | None],
    rng: Random,
) -> Order:
    """Choose a new order. The top third fight each other; the rest aid, guard or fight equals."""
    best = -(-len(allies) // 3)
    if place >= best and (chance := rng.random()) < 0.4:
        return Order(Kind.AID if chance < 0.25 else Kind.GUARD, rng.choice(allies[:best]).id)
    peer = place * len(foes) // len(allies)
    near = foes[peer : peer + 3] + foes[max(0, peer - 3) : peer][::-1]
    return Order(Kind.ATTACK, min(near, key=lambda foe: attacks[foe.id]).id)
