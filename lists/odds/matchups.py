"""Build the odds query for a match between two knights."""

from collections.abc import Iterable
from typing import Any

from knights.selectors.knights import KnightState
from lists.odds.query import OddsQuery
from lists.selectors.contests import ContestState, StageSummary
from lists.selectors.state import TournamentState
from lists.systems.base import Rider
from lists.systems.combat import Combat
from tourney.engine.settings import LanceHead


def rider(
    state: TournamentState, contest: ContestState, knight: KnightState, lances: LanceHead
) -> Rider[Any]:
    """Return the knight as he would ride now, with his wounds and the gear that he may use."""
    card = contest.card(contest.after_npc_purchases(knight)[0])
    return Rider(card.sheet_in_use(state.settings).armed_with(lances), card.harm)


def odds_query(
    state: TournamentState, knights: Iterable[KnightState], lances: LanceHead, stage: StageSummary
) -> OddsQuery:
    contest = state.contest(stage.contest)
    riders = tuple(rider(state, contest, knight, lances) for knight in knights)
    return OddsQuery(Combat(contest.system, contest.options_in(stage), riders))
