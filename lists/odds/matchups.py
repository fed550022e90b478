"""Build the odds query for a match between two knights."""

from collections.abc import Iterable
from typing import Any

from knights.selectors.knights import KnightState
from lists.odds.query import OddsQuery
from lists.selectors.events import Event
from lists.selectors.state import Kind, TournamentState
from lists.systems.base import Rider
from lists.systems.combat import Combat
from tourney.engine.settings import LanceHead


def rider(
    state: TournamentState, event: Event, knight: KnightState, lances: LanceHead
) -> Rider[Any]:
    """Return the knight as he would ride now, with his wounds and the gear that he may use."""
    card = event.card(event.after_npc_purchases(knight)[0])
    return Rider(card.sheet_in_use(state.settings).armed_with(lances), card.harm)


def odds_query(
    state: TournamentState, knights: Iterable[KnightState], lances: LanceHead, kind: str
) -> OddsQuery:
    event = state.event(beside=kind == Kind.BESIDE)
    options = (
        event.system.practice_options(event.options) if kind == Kind.PRACTICE else event.options
    )
    riders = tuple(rider(state, event, knight, lances) for knight in knights)
    return OddsQuery(Combat(event.system, options, riders))
