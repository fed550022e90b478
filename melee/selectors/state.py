"""Reads the current state of a tournament's melee, and who may fight in it."""

import re
from functools import cached_property
from random import Random

from pydantic import TypeAdapter

from knights.models import Entry, Kit
from knights.rules.adnd.first_edition import FirstEditionSheet
from knights.rules.adnd.second_edition import SecondEditionSheet
from knights.rules.adnd.tables import CharacterClass
from knights.rules.particulars import Rank
from knights.rules.sheet import Harm
from knights.selectors.knights import KnightState
from lists.selectors.rules import current_rules
from lists.selectors.state import TournamentState
from lists.systems.adnd1.options import Options, Progression
from lists.systems.sides import Side
from melee.models import Capture, GivenOrder, Muster, OwnDice, Participant, Turn
from melee.rules import honours
from melee.rules.events import Event
from melee.rules.fighters import Fighter, Fighters, Status
from melee.rules.muster import rounds_per_exchange
from melee.rules.orders import Kind, Order
from tourney.core.errors import Refused
from tourney.core.log.cache import cached_selector
from tourney.core.log.scope import ReadScope
from tourney.engine.schema import fold
from tourney.engine.settings import Penalty

FIGHTERS = TypeAdapter(list[Fighter])
EVENTS = TypeAdapter(list[Event])


@cached_selector
def _participants(scope: ReadScope) -> list[Participant]:
    """Return each knight's latest row, in the order that the knights were given their sides."""
    latest = {row.knight_id: row for row in scope.rows(Participant)}
    return sorted(latest.values(), key=lambda row: row.pk)


class MeleeState:
    """A lazily loaded view of the melee. Create a new one after writing."""

    def __init__(self, state: TournamentState) -> None:
        self.state = state
        self.scope = state.scope

    @cached_property
    def muster(self) -> Muster | None:
        return self.scope.last(Muster)

    @cached_property
    def participants(self) -> list[Participant]:
        return _participants(self.scope) if self.muster else []

    @cached_property
    def sides(self) -> dict[int, Side]:
        return {p.knight_id: Side(p.side) for p in self.participants if p.side is not None}

    @cached_property
    def roster(self) -> dict[int, int]:
        """Map positions, from 1, to knights. Nobody joins a melee that has begun, so none moves."""
        return dict(enumerate(sorted(p.knight_id for p in self.participants), start=1))

    @cached_property
    def positions(self) -> dict[int, int]:
        return {knight: position for position, knight in self.roster.items()}

    @cached_property
    def turn(self) -> Turn | None:
        return self.scope.rows(Turn).last() if self.muster else None

    @property
    def is_over(self) -> bool:
        return self.turn is not None and self.turn.is_over

    @property
    def is_under_way(self) -> bool:
        return self.turn is not None and not self.turn.is_over

    @property
    def number(self) -> int:
        """Return the number of the next exchange."""
        return self.turn.exchanges + 1 if self.turn else 1

    @property
    def chevalier(self) -> str:
        assert self.muster
        knight = self.state.knights.get(self.muster.chevalier_id or 0)
        return knight.name if knight else self.muster.chevalier_name

    @cached_property
    def fighters(self) -> Fighters:
        """Return the latest snapshot or, before the melee begins, the fit knights of each side."""
        if self.turn:
            stored = FIGHTERS.validate_python(self.turn.fighters)
            return {self.roster[f.id]: f.renumbered(self.roster) for f in stored}
        mustered = (
            (s, self.state.knights[k]) for s in Side for k in self.sides if self.sides[k] is s
        )
        return {k.id: self.fighter(k, side) for side, k in mustered if not self.why_unfit(k)}

    @property
    def rounds(self) -> int:
        if self.muster and self.muster.rounds:
            return self.muster.rounds
        if self.turn:
            return self.turn.rounds
        return rounds_per_exchange(list(self.fighters.values())) if self.fighters else 0

    @property
    def events(self) -> list[Event]:
        stored = EVENTS.validate_python(self.turn.events if self.turn else [])
        return [event.renumbered(self.roster) for event in stored]

    def blows(self, knight: int) -> dict[str, int] | None:
        """Return a knight's totals in the last exchange."""
        return self.turn.blows.get(str(self.positions.get(knight))) if self.turn else None

    @cached_property
    def orders(self) -> dict[int, Order]:
        given = self.scope.rows(GivenOrder).filter(exchange=self.number)
        return {order.knight_id: Order(Kind(order.kind), order.target_id) for order in given}

    @cached_property
    def own_dice(self) -> dict[int, OwnDice]:
        rolled = self.scope.rows(OwnDice).filter(exchange=self.number)
        return {dice.knight_id: dice for dice in rolled}

    @cached_property
    def captures(self) -> list[tuple[int, int]]:
        return list(self.scope.rows(Capture).values_list("captor", "captive"))

    @cached_property
    def names(self) -> dict[int, str]:
        return {knight.id: knight.name for knight in self.state.knights.values()}

    def leader(self, side: Side) -> KnightState | None:
        """Return a side's most renowned knight, after whom the side is named."""
        members = (fighter for fighter in self.fighters.values() if fighter.side is side)
        first = max(members, key=lambda fighter: fighter.renown, default=None)
        return self.state.knights[first.id] if first else None

    @property
    def verdict(self) -> str:
        side, (low, high) = honours.winner(self.fighters), sorted(honours.scores(self.fighters))
        if side is None:
            return f"The melee is drawn, at {high} each."
        return f"The side of {self.leader(side)} wins the melee, by {high} to {low}."

    @property
    def honoured(self) -> tuple[list[KnightState], list[KnightState]]:
        """Return the champions and the honourable mentions, once the melee is over."""
        if not self.is_over:
            return [], []
        knights = self.state.knights
        barred = [k.id for k in knights.values() if k.status == Entry.Status.DISQUALIFIED]
        return (
            [knights[k] for k in honours.champions(self.fighters, barred)],
            [knights[k] for k in honours.acknowledged(self.fighters, barred)],
        )

    @cached_property
    def options(self) -> Options:
        _, options = current_rules(self.scope)
        return options if isinstance(options, Options) else Options()

    def sheet(self, knight: KnightState) -> FirstEditionSheet:
        """Return the knight's AD&D sheet, or else a repeatable stock sheet for his level."""
        sheet = knight.sheet_in_use(self.state.settings)
        if isinstance(sheet, FirstEditionSheet):
            return sheet
        if isinstance(sheet, SecondEditionSheet):
            return sheet.in_first_edition()
        return FirstEditionSheet.stock(knight.level, Random(knight.true_name))

    def fighter(self, knight: KnightState, side: Side = Side.RED) -> Fighter:
        return Fighter.of(
            knight.id,
            self.sheet(knight),
            side=side,
            renown=knight.renown,
            weapon=knight.particulars.weapon,
            harm=knight.harm.carried(knight.sheet, self.sheet(knight)),
            stepped=self.options.thac0 is Progression.STEPPED,
        )

    def toll(self, fighter: Fighter) -> Harm:
        knight = self.state.knights[fighter.id]
        return fighter.toll.carried(self.sheet(knight), knight.sheet)

    def is_cleric(self, knight: KnightState) -> bool:
        return self.sheet(knight).character_class is CharacterClass.CLERIC

    def why_unfit(self, knight: KnightState) -> str:
        """Return why not even the DM can add the knight to the melee, or else ""."""
        if knight.status in (Entry.Status.DISQUALIFIED, Entry.Status.WITHDRAWN):
            return f"{knight} is {knight.status}."
        if knight.hp <= 0:
            return f"{knight} is too badly hurt."
        return f"{knight} has no arms." if knight.kit == Kit.State.FORFEITED else ""

    def why_not_muster(self, knight: KnightState) -> str:
        """Return why the automatic muster leaves the knight out, or else ""."""
        if (reason := self.why_unfit(knight)) or knight.is_entered:
            return reason
        if knight.status == Entry.Status.TURNED_AWAY:
            return f"{knight} was turned away."
        if self.is_cleric(knight):
            approved = filter(None, map(fold, re.split("[,;]", self.state.settings.temples)))
            is_approved = fold(knight.particulars.temple) in approved
            return "" if is_approved else f"The temple of {knight} is not approved."
        if self.sheet(knight).is_warrior and knight.particulars.rank is Rank.NOBLE:
            return ""
        return f"{knight} did not joust, and is no warrior of noble rank."

    @property
    def eligible(self) -> list[KnightState]:
        return [knight for knight in self.state.knights.values() if not self.why_not_muster(knight)]

    @property
    def can_be_mustered(self) -> bool:
        """Check that two sides can be formed, given that all clerics share one side."""
        chevalier = self.muster.chevalier_id if self.muster else None
        knights = [knight for knight in self.eligible if knight.id != chevalier]
        return len(knights) > 1 and not all(map(self.is_cleric, knights))


def require_on_the_field(melee: MeleeState, knight: int) -> Fighter:
    if not (fighter := melee.fighters.get(knight)):
        raise Refused("That knight is not in the melee.")
    if fighter.status is not Status.FIELD:
        raise Refused(f"{melee.names[knight]} is {fighter.status.label}.")
    return fighter


def require_muster(melee: MeleeState) -> Muster:
    if not melee.muster:
        raise Refused("The melee's sides have not been picked.")
    return melee.muster


PROTECTED_ATTACK_FOULS = {
    Status.SPARED: (
        "Attacking a knight under the kerchief of mercy",
        Penalty.DISQUALIFICATION,
        "{} is under the kerchief of mercy. To attack is to be disqualified at once.",
    ),
    Status.REFUGE: (
        "Attacking a knight in the refuge",
        Penalty.WARNING,
        "{} is in the refuge, where nobody fights. To attack is a foul.",
    ),
}


def protected_attack_foul(
    melee: MeleeState, fighter: Fighter, target: int
) -> tuple[str, Penalty, str]:
    """Return the foul's name, penalty and warning for an attack on a protected foe."""
    foe = melee.fighters.get(target)
    if not foe or foe.side is fighter.side or foe.status not in PROTECTED_ATTACK_FOULS:
        raise Refused("That is no foe under protection.")
    name, penalty, warning = PROTECTED_ATTACK_FOULS[foe.status]
    return name, penalty, warning.format(melee.names[target])
