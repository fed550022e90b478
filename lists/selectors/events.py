"""A kind of combat as one tournament holds it: its own, or the one that is fought beside it."""

from dataclasses import dataclass, replace

from knights.selectors.knights import KnightState
from lists.models import SideOptions
from lists.selectors.terms import current_rules
from lists.systems.base import AnySystem
from lists.systems.economy import Dealing, Gain
from lists.systems.registry import SIDE_RULES, SYSTEMS
from tourney.core.log.scope import ReadScope
from tourney.engine.schema import Schema

MATCHES_SAVED_FOR = 3


@dataclass(frozen=True)
class Event:
    """Its methods take a knight's ordinary card, and read the sheet that these rules use."""

    system: AnySystem
    options: Schema
    is_beside: bool = False

    def card(self, knight: KnightState) -> KnightState:
        return knight.under(self.system.key)

    def cost(self, knight: KnightState) -> int:
        return self.system.fee(self.options) + self.system.upkeep(self.card(knight).sheet)

    def lack(self, knight: KnightState) -> str:
        return self.system.lack(self.card(knight).sheet, self.options)

    def why_not_enter(self, knight: KnightState) -> str:
        """A non-player knight is judged as he will stand once he has been to market."""
        if self.card(knight).hp <= 0:
            return f"{knight} is too badly hurt."
        if self.lack(knight):
            knight, _ = self.seen_to(knight)
        if lack := self.lack(knight):
            return f"{knight} lacks {lack}."
        if knight.purse < (cost := self.cost(knight)):
            return f"{knight} lacks the {cost:,} gp that it costs to enter."
        return ""

    def stakes(self, knight: KnightState, foe: KnightState) -> str:
        return self.system.stakes(self.card(knight).sheet, self.card(foe).sheet, self.options)

    def most_stake(self, knight: KnightState, foe: KnightState) -> int:
        return self.system.most_stake(self.card(knight).sheet, self.card(foe).sheet, self.options)

    def refusal(self, knight: KnightState, challenger: KnightState) -> Gain:
        return self.system.refusal(self.card(knight).sheet, self.card(challenger).sheet)

    def dealings(self, knight: KnightState) -> list[Dealing]:
        return self.system.dealings(self.card(knight).sheet, self.options)

    def dealt(self, knight: KnightState, dealing: Dealing) -> KnightState:
        changed = knight.changed(self.system.key, dealing.changes)
        return replace(changed, purse=knight.purse - dealing.price)

    def seen_to(self, knight: KnightState) -> tuple[KnightState, list[Dealing]]:
        """What a knight whom nobody plays has done before a match, keeping gold for his fees."""
        done: list[Dealing] = []
        while not knight.is_played:
            kept = self.cost(knight) * (1 if self.lack(knight) else MATCHES_SAVED_FOR)
            spare = max(0, knight.purse - kept)
            if not (wished := [d for d in self.dealings(knight) if d.wish and d.price <= spare]):
                break
            done.append(max(wished, key=lambda dealing: dealing.wish))
            knight = self.dealt(knight, done[-1])
        return knight, done


def current_event(scope: ReadScope, *, beside: bool = False) -> Event:
    system, options = current_rules(scope)
    if beside and system.key != SIDE_RULES:
        system, proclaimed = SYSTEMS[SIDE_RULES], scope.last(SideOptions)
        options = system.options.model_validate(proclaimed.options if proclaimed else {})
    return Event(system, options, beside)


def has_a_side_event(scope: ReadScope) -> bool:
    """Where it is the tournament's own, it lets knights of different classes meet for no score."""
    return scope.settings.foot_combat or scope.settings_revision.rules == SIDE_RULES
