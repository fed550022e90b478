"""Decides who fights whom, from the knights' orders."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from lists.systems.sides import Side
from melee.rules.field import Field
from melee.rules.fighters import Fighter, Mark, Status
from melee.rules.orders import MAX_ATTACKERS
from melee.rules.plans import Kind, Order


def knots(marks: Sequence[Mark]) -> list[list[int]]:
    """Group the knights on the field with everyone whom they fight, directly or not."""
    knot_of = {mark.knight: [mark.knight] for mark in marks if mark.status is Status.FIELD}
    for mark in marks:
        own, other = knot_of.get(mark.knight), knot_of.get(mark.foe or 0)
        if own and other and other is not own:
            own += other
            knot_of.update(dict.fromkeys(other, own))
    return list({min(knot): sorted(knot) for knot in knot_of.values()}.values())


class Engagement:
    """The fights on a field. Creating one ends each fight with a knight who has left."""

    def __init__(self, field: Field) -> None:
        self.field = field
        for fighter in field:
            if fighter.foe and not field[fighter.foe].is_on_the_field:
                fighter.foe = fighter.aiding = None
        self.attackers = Counter(fighter.foe for fighter in field)

    def carry_out(self, orders: Sequence[Order]) -> None:
        field = self.field
        for fighter in (fighter for fighter in field if fighter.can_fight):
            self.attackers[fighter.foe] -= 1
            fighter.foe = fighter.aiding = None
        guards: defaultdict[int | None, list[Fighter]] = defaultdict(list)
        for order in (order for order in orders if order.kind is Kind.GUARD):
            guards[order.target].append(field[order.knight])
        eager = [o for kind in (Kind.ATTACK, Kind.AID) for o in orders if o.kind is kind]
        for order in eager:
            assert order.target
            ally = order.target if order.kind is Kind.AID else None
            target = field[ally].foe if ally else order.target
            if guards[target]:
                guard = guards[target].pop(0)
                guard.guards += 1
                self._set_on(guard, order.knight)
                target = guard.id
            if self._set_on(field[order.knight], target):
                field[order.knight].aiding = ally
        self.turn_on_attackers()
        for side in Side:
            self._find_other_foes([field[o.knight] for o in eager], side)
        self.turn_on_attackers()

    def pair_by_renown(self) -> None:
        for one, other in zip(*map(self.field.afield, Side), strict=False):
            one.foe, other.foe = other.id, one.id

    def turn_on_attackers(self) -> None:
        """Make each knight who has no foe fight one of his attackers."""
        for fighter in self.field:
            if fighter.foe and fighter.can_fight and not self.field[fighter.foe].foe:
                self._set_on(self.field[fighter.foe], fighter.id)

    def _find_other_foes(self, eager: list[Fighter], side: Side) -> None:
        """Set each attacker whose target is surrounded on whoever has the fewest against him."""
        foes = [foe.id for foe in self.field.afield(side.foe) if foe.can_fight]
        places = [foe for n in range(MAX_ATTACKERS) for foe in foes if self.attackers[foe] <= n]
        idle = (fighter for fighter in eager if fighter.side is side and not fighter.foe)
        for fighter, foe in zip(idle, places, strict=False):
            self._set_on(fighter, foe)

    def _set_on(self, fighter: Fighter, target: int | None) -> bool:
        if has_room := bool(target) and self.attackers[target] < MAX_ATTACKERS:
            fighter.foe = target
            self.attackers[target] += 1
        return has_room
