"""The orders of an exchange: which are lawful, and what a knight does if left to himself."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from melee.rules.fighters import Fighter, Fighters, Status, on_the_field
from tourney.engine.prompts import Side
from tourney.engine.schema import LenientEnum

MOST_ON_ONE = 3
RESTED = 40
"""Per cent of his hit points, at which a knight leaves the list."""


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
    """In words with `{me}` and `{target}` for names; or nothing, if the order is lawful."""
    if knight.status not in (Status.FIELD, Status.REFUGE):
        return f"{{me}} is {knight.status}, and out of the fight."
    if knight.is_on_paper:
        return "The DM has fought this exchange for {me}."
    if knight.status is Status.REFUGE:
        stays_or_returns = order.kind in (Kind.RETIRE, Kind.RETURN)
        return "" if stays_or_returns else "{me} is in the list, and must return first."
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
        return f"{{target}} is {target.status}."
    return "{target} is fighting on paper." if target.is_on_paper else ""


def complete(fighters: Fighters, given: Mapping[int, Order], rng: Random) -> dict[int, Order]:
    """An order for everyone: his own if it is still lawful, and otherwise a sensible one."""
    orders = {k: order for k, order in given.items() if not why_not(fighters, fighters[k], order)}
    for fighter in fighters.values():
        if fighter.id in orders or fighter.is_on_paper:
            continue
        if fighter.status is Status.REFUGE:
            orders[fighter.id] = Order(Kind.RETURN if fighter.health >= RESTED else Kind.RETIRE)
    ranks = [[f for f in on_the_field(fighters, side) if not f.is_on_paper] for side in Side]
    for side in Side:
        staying = sum(not fighter.is_failing for fighter in ranks[side])
        for fighter in ranks[side]:
            # The last of a side fight on, since to leave the field empty is to lose it.
            if fighter.id not in orders and fighter.is_failing and staying:
                orders[fighter.id] = Order(Kind.RETIRE)
    ranks = [[f for f in rank if orders.get(f.id) != Order(Kind.RETIRE)] for rank in ranks]
    crowd = Counter(order.target for order in orders.values() if order.kind is Kind.ATTACK)
    for side in Side:
        present = {foe.id for foe in ranks[side.foe]}
        for place, fighter in enumerate(ranks[side]):
            if fighter.id not in orders and present:
                if fighter.foe in present and crowd[fighter.foe] < MOST_ON_ONE:
                    order = Order(Kind.ATTACK, fighter.foe)
                else:
                    order = _fresh(place, ranks[side], ranks[side.foe], crowd, rng)
                orders[fighter.id] = order
                crowd[order.target] += order.kind is Kind.ATTACK
    return orders


def _fresh(
    place: int, allies: list[Fighter], foes: list[Fighter], crowd: Counter[int | None], rng: Random
) -> Order:
    """The best seek each other. The lesser aid them, guard them, or fight their like."""
    best = -(-len(allies) // 3)
    if place >= best and (chance := rng.random()) < 0.4:
        return Order(Kind.AID if chance < 0.25 else Kind.GUARD, rng.choice(allies[:best]).id)
    like = place * len(foes) // len(allies)
    near = foes[like : like + 3] + foes[max(0, like - 3) : like][::-1]
    return Order(Kind.ATTACK, min(near, key=lambda foe: crowd[foe.id]).id)
