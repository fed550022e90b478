"""Presents the melee for the console: both sides, with their strength, hit points and orders."""

from dataclasses import dataclass

from knights.selectors.knights import KnightState
from lists.systems.sides import Side
from melee.rules import honours
from melee.rules.fighters import Fighter, Status
from melee.rules.muster import SUGGESTED_EXCHANGES
from melee.selectors.state import MeleeState


@dataclass(frozen=True)
class FighterRow:
    knight: KnightState
    fighter: Fighter
    doing: str
    has_order: bool

    @property
    def is_out(self) -> bool:
        return self.fighter.status not in (Status.FIELD, Status.REFUGE)


@dataclass(frozen=True)
class SideSummary:
    side: Side
    leader: KnightState | None
    strength: int
    score: int
    rows: list[FighterRow]


class MeleeSheet:
    def __init__(self, melee: MeleeState) -> None:
        self.melee = melee
        self.hosts = [self._side_summary(side) for side in Side]
        self.is_time = melee.number > SUGGESTED_EXCHANGES
        self.lines = [event.text(melee.names) for event in melee.events]
        self.champions, self.acknowledged = melee.honoured
        chevalier = melee.muster.chevalier_id if melee.muster else None
        self.left_out = [
            (knight, melee.why_not_muster(knight), melee.why_unfit(knight))
            for knight in melee.state.knights.values()
            if knight.id not in melee.fighters and knight.id != chevalier
        ]

    def _side_summary(self, side: Side) -> SideSummary:
        melee = self.melee
        fighters = [fighter for fighter in melee.fighters.values() if fighter.side is side]
        rows = [
            FighterRow(melee.state.knights[f.id], f, self._activity(f), f.id in melee.orders)
            for f in fighters
        ]
        rows.sort(key=lambda row: (row.is_out, not row.knight.is_played, -row.fighter.renown))
        strength = sum(row.fighter.strength for row in rows if not row.is_out)
        score = honours.scores(melee.fighters)[side]
        return SideSummary(side, melee.leader(side), strength, score, rows)

    def _activity(self, fighter: Fighter) -> str:
        names, order = self.melee.names, self.melee.orders.get(fighter.id)
        if fighter.captor:
            return f"captured by {names[fighter.captor]}"
        if order and fighter.status in (Status.FIELD, Status.REFUGE):
            return f"will {order.kind} {names.get(order.target or 0, '')}"
        if fighter.is_on_the_field and fighter.foe:
            doing = "fought on paper with" if fighter.is_on_paper else "fights"
            return f"{doing} {names[fighter.foe]}"
        return fighter.status.label
