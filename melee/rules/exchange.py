"""Resolves one exchange of the melee: every knight's order, then several rounds of AD&D combat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TypeAlias

from lists.systems.sides import Side
from melee.rules.events import Event, capture, spare
from melee.rules.fighters import Fighter, Fighters, Status, on_the_field
from melee.rules.orders import MAX_ATTACKERS, Kind, Order, attackers, with_default_orders
from tourney.engine.dice import D20, Dice
from tourney.engine.messages import Message

Roller: TypeAlias = Callable[[int, str, Dice], int]
"""A roller returns a knight's next `attack` or `damage` roll, whoever rolled it."""

KNIGHTS_PER_MERCY = 12
"""The automatic Chevalier spares at most one knight per exchange, and one in this many overall."""


@dataclass(slots=True)
class Blows:
    struck: int = 0
    hits: int = 0
    dealt: int = 0
    taken: int = 0


@dataclass
class Exchange:
    """An exchange changes `fighters` in place. With `mercy`, the Chevalier acts automatically."""

    fighters: Fighters
    roll: Roller
    rng: Random
    mercy: bool = False
    events: list[Event] = field(default_factory=list)
    blows: defaultdict[int, Blows] = field(default_factory=lambda: defaultdict(Blows))
    pairings: dict[int, int] = field(default_factory=dict)
    """This maps each knight to his first target."""
    _aiding: dict[int, int] = field(default_factory=dict)
    _attackers: Counter[int] = field(default_factory=Counter)

    def fight(self, given: Mapping[int, Order], rounds: int, first_round: int = 1) -> None:
        spared = sum(fighter.status is Status.SPARED for fighter in self.fighters.values())
        self.mercy &= spared < len(self.fighters) / KNIGHTS_PER_MERCY
        orders = with_default_orders(self.fighters, given, self.rng)
        resting = self._apply_movement(orders)
        self._engage(orders)
        self.pairings = {f.id: f.foe for f in self.fighters.values() if f.foe}
        for number in range(first_round, first_round + rounds):
            self._fight_round(number)
        for fighter in resting:
            fighter.recover(rounds)
        for fighter in self.fighters.values():
            fighter.is_on_paper = False

    def _apply_movement(self, orders: Mapping[int, Order]) -> list[Fighter]:
        """Apply yields, retreats and returns before any attack. Return the fighters who rest."""
        for knight, order in orders.items():
            fighter = self.fighters[knight]
            if order.kind is Kind.YIELD and (foes := attackers(self.fighters, fighter)):
                captor = max(foes, key=lambda foe: (foe.id == fighter.foe, foe.renown))
                self.events.append(capture(self.fighters, fighter, captor.id, "melee.yields"))
        for knight, order in orders.items():
            fighter = self.fighters[knight]
            if order.kind is Kind.RETIRE and fighter.is_on_the_field:
                fighter.status = Status.REFUGE
                self.events.append(Event(Message("melee.retires"), knight, status=Status.REFUGE))
            elif order.kind is Kind.RETURN:
                fighter.status = Status.FIELD
                self.events.append(Event(Message("melee.returns"), knight, status=Status.FIELD))
        return [fighter for fighter in self.fighters.values() if fighter.status is Status.REFUGE]

    def _engage(self, orders: Mapping[int, Order]) -> None:
        for fighter in self.fighters.values():
            fighter.foe = fighter.foe if fighter.is_on_paper else None
        guards: defaultdict[int | None, list[Fighter]] = defaultdict(list)
        for knight, order in orders.items():
            if order.kind is Kind.GUARD and self._can_fight(knight):
                guards[order.target].append(self.fighters[knight])
        for kind in (Kind.ATTACK, Kind.AID):
            for knight, order in orders.items():
                if order.kind is not kind or not self._can_fight(knight):
                    continue
                assert order.target
                target = order.target if kind is Kind.ATTACK else self.fighters[order.target].foe
                if self._can_fight(target) and guards[target]:
                    guard = guards[target].pop(0)
                    guard.guards += 1
                    self._set_target(guard, knight)
                    target = guard.id
                if self._set_target(self.fighters[knight], target) and kind is Kind.AID:
                    self._aiding[knight] = order.target
        self._counterattack()
        # An attacker whose target is gone or surrounded picks another target.
        for side in Side:
            foes = [foe.id for foe in on_the_field(self.fighters, side.foe) if not foe.is_on_paper]
            idle = (f for f in on_the_field(self.fighters, side) if not f.foe and f.id in orders)
            eager = (f for f in idle if orders[f.id].kind in (Kind.ATTACK, Kind.AID))
            places = [
                foe for n in range(MAX_ATTACKERS) for foe in foes if self._attackers[foe] <= n
            ]
            for fighter, foe in zip(eager, places, strict=False):
                self._set_target(fighter, foe)
        self._counterattack()

    def _can_fight(self, knight: int | None) -> bool:
        fighter = self.fighters.get(knight or 0)
        return fighter is not None and fighter.is_on_the_field and not fighter.is_on_paper

    def _set_target(self, fighter: Fighter, target: int | None) -> bool:
        if not (target and self._can_fight(target) and self._attackers[target] < MAX_ATTACKERS):
            return False
        fighter.foe = target
        self._attackers[target] += 1
        return True

    def _counterattack(self) -> None:
        """Make each knight who has no target fight one of his attackers."""
        for fighter in self.fighters.values():
            if fighter.foe and self._can_fight(fighter.id) and not self.fighters[fighter.foe].foe:
                self._set_target(self.fighters[fighter.foe], fighter.id)

    def _fight_round(self, number: int) -> None:
        """Fight one round. Attacks are simultaneous, so two knights can defeat each other."""
        strikers = [f for f in self.fighters.values() if f.foe and self._can_fight(f.id)]
        self.rng.shuffle(strikers)
        vanquished: dict[int, int] = {}
        for fighter in strikers:
            assert fighter.foe
            foe = self.fighters[fighter.foe]
            for _ in range(0 if fighter.is_winded else fighter.blows(number)):
                if foe.hp > 0 and self._strike(fighter, foe) and foe.hp <= 0:
                    ally = self._aiding.get(fighter.id)
                    vanquished[foe.id] = ally if ally and self._can_fight(ally) else fighter.id
        for fighter in self.fighters.values():
            fighter.is_winded = False
        leaving = [self.fighters[knight] for knight in vanquished]
        if self.mercy and (to_spare := self._choose_for_mercy(strikers)):
            self.mercy = False
            leaving.append(to_spare)
        for fighter in leaving:
            self._attackers[fighter.foe or 0] -= 1
            if captor := vanquished.get(fighter.id):
                self.events.append(capture(self.fighters, fighter, captor))
            else:
                self.events.append(spare(fighter))
        for fighter in strikers if leaving else ():
            if fighter.foe and not self._can_fight(fighter.foe):
                fighter.foe = None
                self._aiding.pop(fighter.id, None)
        self._counterattack()

    def _strike(self, fighter: Fighter, foe: Fighter) -> bool:
        self.blows[fighter.id].struck += 1
        if self.roll(fighter.id, "attack", D20) < fighter.needs(foe):
            return False
        damage = max(1, self.roll(fighter.id, "damage", fighter.weapon) + fighter.damage_bonus)
        absorbed = min(damage, foe.absorbs, foe.plate)
        foe.plate -= absorbed
        foe.worn += absorbed
        foe.hurt(damage - absorbed, by=fighter.id)
        self.blows[fighter.id].hits += 1
        self.blows[fighter.id].dealt += damage - absorbed
        self.blows[foe.id].taken += damage - absorbed
        return True

    def _choose_for_mercy(self, strikers: list[Fighter]) -> Fighter | None:
        """Return the worst hurt of the fighters who are low on hit points and outnumbered."""
        targets = (self.fighters[fighter.foe] for fighter in strikers if fighter.foe)
        at_risk = (f for f in targets if f.hp > 0 and f.is_failing and self._attackers[f.id] > 1)
        return min(at_risk, key=lambda fighter: fighter.health, default=None)
