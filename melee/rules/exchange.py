"""Fights an exchange: every knight's order, then several rounds whose blows land together."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from melee.rules import orders
from melee.rules.engagement import Engagement
from melee.rules.events import Event
from melee.rules.field import Field
from melee.rules.fighters import Condition, Fighter, Mark, Status, Totals
from melee.rules.plans import Kind, Plan
from melee.rules.rounds import Die, KnownDice, Round, Strike
from tourney.engine.messages import Message

KNIGHTS_PER_MERCY = 12
"""Left to himself, the Chevalier spares one knight an exchange, and one in this many overall."""


@dataclass(frozen=True, slots=True)
class Report:
    """Some things that happened together, and how everyone stood afterwards."""

    marks: list[Mark]
    events: list[Event] = field(default_factory=list)
    strikes: list[Strike] = field(default_factory=list)
    dice: list[Die] = field(default_factory=list)
    is_opening: bool = False
    """The knights have just found their foes."""


def open_exchange(field: Field, plan: Plan) -> Iterator[Report]:
    """Let knights yield, retire and return, and then set the rest on their foes."""
    field.plan, field.next_exchange, field.round = plan, plan.number + 1, 1
    field.mercy_is_spent = False
    for fighter in field:
        fighter.totals = Totals()
    if plan.charge:
        Engagement(field).pair_by_renown()
    else:
        asked, events = field.empty_sides, list(_move(field, plan))
        engagement = Engagement(field)
        yield Report(field.marks, events)
        field.judge(asked)
        if not field.plan:
            close_exchange(field)
            return
        engagement.carry_out(orders.attacks(field, plan.orders, Random(plan.seed)))
    yield Report(field.marks, is_opening=True)


def close_exchange(field: Field) -> None:
    field.plan = None
    for fighter in field:
        fighter.is_on_paper = False


def _move(field: Field, plan: Plan) -> Iterator[Event]:
    moves = orders.movements(field, plan.orders)
    yielding = [field[order.knight] for order in moves if order.kind is Kind.YIELD]
    for fighter in yielding:
        if captor := orders.captor_on_yielding(field, fighter):
            yield field.move(fighter, Status.CAPTURED, "melee.yields", captor.id)
    for order in moves:
        if order.kind is Kind.RETIRE and field[order.knight].is_on_the_field:
            yield field.move(field[order.knight], Status.REFUGE, "melee.retires")
    for order in (order for order in moves if order.kind is Kind.RETURN):
        yield field.move(field[order.knight], Status.FIELD, "melee.returns")


def fight_rounds(
    field: Field, known: KnownDice, *, waits: bool, before: int | None = None
) -> Iterator[Report]:
    """Fight the open exchange to its end, or to round `before`. Stop for dice if it `waits`."""
    while (plan := field.plan) and field.round != before:
        rolled = Round(field, plan, known, plan.by_hand if waits else ())
        if rolled.awaited:
            return
        yield _RoundResult(field, plan).land(rolled)


class _RoundResult:
    """Applies a round's blows, and decides whether the exchange goes on."""

    def __init__(self, field: Field, plan: Plan) -> None:
        self.field, self.plan = field, plan
        self.before = {knight: field[knight].mark for knight in plan.watched}
        self.events: list[Event] = []

    def land(self, rolled: Round) -> Report:
        field, plan = self.field, self.plan
        # The order decides only whose blow is the vanquishing one.
        strikers = list(dict.fromkeys(strike.striker for strike in rolled.strikes))
        Random(f"{plan.seed} {field.round}").shuffle(strikers)
        turn = {striker: place for place, striker in enumerate(strikers)}
        in_turn = sorted(rolled.strikes, key=lambda strike: turn[strike.striker])
        strikes = [self._hit(strike) for strike in in_turn if field[strike.foe].hp > 0]
        for fighter in field:
            fighter.is_winded = False
            if fighter.status is Status.REFUGE:
                fighter.rest(field.blows.rest(fighter.figures, field.rounds_fought + 1))
        self._announce({strike.foe: strike for strike in strikes if strike.blow.is_hit})
        if plan.grants_mercy and (to_spare := self._choose_for_mercy()):
            field.mercy_is_spent = True
            self.events.append(field.move(to_spare, Status.SPARED, "melee.spared"))
        lost_a_foe = any(m.foe and field[m.foe].is_out for m in self.before.values())
        Engagement(field).turn_on_attackers()
        field.round += 1
        field.rounds_fought += not plan.charge
        field.judge()
        is_asked_again = lost_a_foe or any(map(self._has_weakened, map(field.get, self.before)))
        if is_asked_again or field.round > plan.rounds or not field.plan:
            close_exchange(field)
        return Report(field.marks, self.events, strikes, rolled.dice)

    def _hit(self, strike: Strike) -> Strike:
        damage = self.field[strike.foe].take(strike.blow, by=self.field[strike.striker])
        throws = strike.blow.throws
        if soaked := strike.blow.damage - damage:
            verdict = f"Plate takes {soaked}"
            throws = (*throws[:-1], replace(throws[-1], verdict=verdict))
        return replace(strike, blow=replace(strike.blow, damage=damage, throws=throws))

    def _announce(self, last_hits: dict[int, Strike]) -> None:
        field = self.field
        captors = {knight: self._captor(hit) for knight, hit in last_hits.items()}
        for knight, hit in last_hits.items():
            fighter, throws = field[knight], hit.blow.throws
            if fighter.hp <= 0:
                key = "melee.ridden_down" if self.plan.charge else "melee.captured"
                self.events.append(
                    field.move(fighter, Status.CAPTURED, key, captors[knight], throws)
                )
            elif hit.blow.unhorses or self._has_weakened(fighter):
                key = "melee.unhorsed" if hit.blow.unhorses else "melee.hard_pressed"
                self.events.append(Event(Message(key), knight, hit.striker, throws=throws))
            if hit.blow.unhorses:
                fighter.is_mounted, fighter.is_winded = False, True

    def _captor(self, hit: Strike) -> int:
        """Credit a capture to the ally whom the striker aids, if that ally is still fighting."""
        ally = self.field.get(self.field[hit.striker].aiding)
        return ally.id if ally and ally.can_fight else hit.striker

    def _has_weakened(self, fighter: Fighter | None) -> bool:
        """Say whether a watched knight has just dropped to a half, or to a quarter."""
        if not fighter or not fighter.is_on_the_field or fighter.id not in self.before:
            return False
        return fighter.condition not in (Condition.HALE, self.before[fighter.id].condition)

    def _choose_for_mercy(self) -> Fighter | None:
        """Pick the worst hurt of the failing and outnumbered. A player gets to choose first."""
        field = self.field
        spared = sum(fighter.status is Status.SPARED for fighter in field)
        if field.mercy_is_spent or spared >= len(field.fighters) / KNIGHTS_PER_MERCY:
            return None
        attackers = Engagement(field).attackers
        at_risk = (f for f in field if f.is_failing and attackers[f.id] > 1)
        return min(
            (f for f in at_risk if not self._has_weakened(f)), key=lambda f: f.health, default=None
        )
