"""Presents the melee for the console: the two sides at the muster, and then each fight."""

from dataclasses import dataclass
from functools import cached_property

from knights.selectors.knights import KnightState
from lists.systems.sides import Side
from melee.rules.engagement import knots
from melee.rules.events import tell
from melee.rules.fighters import Fighter, Status
from melee.rules.muster import powers
from melee.selectors.state import MeleeState
from tourney.web.melee_dice import AwaitedDie, awaited_die


@dataclass(frozen=True)
class MusterRow:
    knight: KnightState
    fighter: Fighter
    power: int
    figures: str
    assumed: str
    can_change: bool


@dataclass(frozen=True)
class FighterRow:
    knight: KnightState
    fighter: Fighter
    note: str
    has_order: bool


class MeleeSheet:
    def __init__(self, melee: MeleeState) -> None:
        self.melee, self.field, self._knights = melee, melee.field, melee.state.knights
        self.lines = tell(melee.events, melee.names)
        self.champions, self.acknowledged = melee.honoured

    @property
    def muster(self) -> list[tuple[Side, int, list[MusterRow]]]:
        """List each side with its power and its knights, the players' first."""
        power = powers(self.field) if self.field.fighters else {}
        sides = [[self._mustered(f, power[f.id]) for f in self._members(side)] for side in Side]
        return [(side, sum(row.power for row in sides[side]), sides[side]) for side in Side]

    def _mustered(self, fighter: Fighter, power: int) -> MusterRow:
        knight, entrants = self._knights[fighter.id], self.melee.entrants
        figures, assumed = entrants.blows.describe(fighter.figures), entrants.assumed(knight)
        can_change = bool(entrants.changeable(knight, by_dm=True))
        return MusterRow(knight, fighter, power, figures, assumed, can_change)

    @property
    def left_out(self) -> list[tuple[KnightState, str, str]]:
        entrants = self.melee.entrants
        chevalier = self.melee.muster.chevalier_id if self.melee.muster else None
        return [
            (knight, entrants.why_not_muster(knight), entrants.why_unfit(knight))
            for knight in self._knights.values()
            if not self.field.get(knight.id) and knight.id != chevalier
        ]

    @property
    def awaited(self) -> list[AwaitedDie]:
        return [awaited_die(self.melee, die, for_dm=True) for die in self.melee.awaited.values()]

    @property
    def has_players(self) -> bool:
        return any(row.knight.is_played and not row.fighter.is_out for row in self._rows.values())

    @cached_property
    def knots(self) -> list[list[list[FighterRow]]]:
        """List the red and blue knights of each fight, the players' fights first."""
        fights = [[self._rows[k] for k in knot] for knot in knots(self.field.marks) if knot[1:]]
        fights.sort(key=lambda rows: not any(row.knight.is_played for row in rows))
        return [[[r for r in rows if r.fighter.side is side] for side in Side] for rows in fights]

    @property
    def sides(self) -> list[dict[str, object]]:
        """Sum up each side, with those of its knights who are in no fight."""
        engaged = {row.knight.id for knot in self.knots for rows in knot for row in rows}
        return [
            {
                "side": side,
                "leader": self.melee.leader(side),
                "afield": len(self.field.afield(side)),
                "score": self.field.scores[side],
                "rows": [self._rows[f.id] for f in self._members(side) if f.id not in engaged],
            }
            for side in Side
        ]

    def _members(self, side: Side) -> list[Fighter]:
        def place(fighter: Fighter) -> tuple[int, bool]:
            return list(Status).index(fighter.status), not self._knights[fighter.id].is_played

        return sorted(self.field.members(side), key=place)

    @cached_property
    def _rows(self) -> dict[int, FighterRow]:
        orders = {} if self.field.plan else self.melee.orders
        return {
            f.id: FighterRow(self._knights[f.id], f, self._note(f), f.id in orders)
            for f in self.field
        }

    def _note(self, fighter: Fighter) -> str:
        names, order = self.melee.names, self.melee.orders.get(fighter.id)
        if fighter.captor:
            return f"captured by {names[fighter.captor]}"
        if not fighter.is_out and order and not self.field.plan:
            return f"will {order.text(names)}"
        if not fighter.is_on_the_field:
            return fighter.status.label
        if fighter.is_on_paper:
            return "fought on paper"
        is_unhorsed = not fighter.is_mounted and any(other.is_mounted for other in self.field)
        return "on foot" * is_unhorsed
