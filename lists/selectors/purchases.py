"""List what a knight can buy or do between matches, for each of his sheets."""

from dataclasses import dataclass

from knights.selectors.knights import KnightState
from lists.selectors.contests import ContestState
from lists.selectors.state import TournamentState
from lists.systems.economy import Purchase
from tourney.core.errors import Refused


@dataclass(frozen=True)
class PurchaseOptions:
    contest: ContestState
    card: KnightState
    available_purchases: list[Purchase]
    why_not: str


def why_not_purchase(state: TournamentState, knight: KnightState) -> str:
    if state.is_riding(knight):
        return f"{knight} is in a match. That must wait until the match is over."
    return ""


def purchase_options(state: TournamentState, knight: KnightState) -> list[PurchaseOptions]:
    return [
        PurchaseOptions(contest, contest.card(knight), dealings, why_not_purchase(state, knight))
        for contest in state.sheet_contests.values()
        if (dealings := contest.available_purchases(knight)) or not contest.is_main
    ]


def require_sheet_contest(state: TournamentState, key: str) -> ContestState:
    if key not in state.sheet_contests:
        raise Refused("No other combat is held beside this tournament's own.")
    return state.sheet_contests[key]
