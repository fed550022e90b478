"""Look up the rules and options of a tournament's main combat or its side event."""

from dataclasses import dataclass, replace

from knights.selectors.knights import KnightState
from lists.models import SideOptions
from lists.selectors.rules import current_rules
from lists.systems.base import AnySystem
from lists.systems.economy import Gain, Purchase
from lists.systems.registry import SIDE_RULES, SYSTEMS
from tourney.core.log.scope import ReadScope
from tourney.engine.schema import Schema

MATCH_FEES_RESERVED = 3


@dataclass(frozen=True)
class Event:
    """A rule system with its options. Its methods read a knight's sheet for this system."""

    system: AnySystem
    options: Schema
    is_beside: bool = False

    def card(self, knight: KnightState) -> KnightState:
        return knight.under(self.system.key)

    def cost(self, knight: KnightState) -> int:
        return self.system.fee(self.options) + self.system.upkeep(self.card(knight).sheet)

    def missing_requirement(self, knight: KnightState) -> str:
        return self.system.missing_requirement(self.card(knight).sheet, self.options)

    def why_not_enter(self, knight: KnightState) -> str:
        """Return why the knight cannot enter, or "". An NPC is judged after his purchases."""
        if self.card(knight).hp <= 0:
            return f"{knight} is too badly hurt."
        if self.missing_requirement(knight):
            knight, _ = self.after_npc_purchases(knight)
        if lack := self.missing_requirement(knight):
            return f"{knight} lacks {lack}."
        if knight.purse < (cost := self.cost(knight)):
            return f"{knight} lacks the {cost:,} gp that it costs to enter."
        return ""

    def stakes(self, knight: KnightState, foe: KnightState) -> str:
        return self.system.stakes(self.card(knight).sheet, self.card(foe).sheet, self.options)

    def max_wager(self, knight: KnightState, foe: KnightState) -> int:
        return self.system.max_wager(self.card(knight).sheet, self.card(foe).sheet, self.options)

    def refusal(self, knight: KnightState, challenger: KnightState) -> Gain:
        return self.system.refusal(self.card(knight).sheet, self.card(challenger).sheet)

    def available_purchases(self, knight: KnightState) -> list[Purchase]:
        return self.system.available_purchases(self.card(knight).sheet, self.options)

    def dealt(self, knight: KnightState, dealing: Purchase) -> KnightState:
        changed = knight.changed(self.system.key, dealing.changes)
        return replace(changed, purse=knight.purse - dealing.price)

    def after_npc_purchases(self, knight: KnightState) -> tuple[KnightState, list[Purchase]]:
        """Return an NPC's state after shopping, and the purchases. He keeps gold for fees."""
        done: list[Purchase] = []
        while not knight.is_played:
            kept = self.cost(knight) * (
                1 if self.missing_requirement(knight) else MATCH_FEES_RESERVED
            )
            spare = max(0, knight.purse - kept)
            if not (
                wished := [
                    d
                    for d in self.available_purchases(knight)
                    if d.npc_priority and d.price <= spare
                ]
            ):
                break
            done.append(max(wished, key=lambda dealing: dealing.npc_priority))
            knight = self.dealt(knight, done[-1])
        return knight, done


def current_event(scope: ReadScope, *, beside: bool = False) -> Event:
    system, options = current_rules(scope)
    if beside and system.key != SIDE_RULES:
        system, stored = SYSTEMS[SIDE_RULES], scope.last(SideOptions)
        options = system.options.model_validate(stored.options if stored else {})
    return Event(system, options, beside)


def has_a_side_event(scope: ReadScope) -> bool:
    """Say whether foot combat is offered. If it is the main event, classes may mix unscored."""
    return scope.settings.foot_combat or scope.settings_revision.rules == SIDE_RULES
