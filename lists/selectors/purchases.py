"""List what a knight can buy or do between matches, for each of his sheets."""

from dataclasses import dataclass

from knights.selectors.knights import KnightState
from lists.selectors.events import Event
from lists.selectors.state import TournamentState
from lists.systems.economy import Purchase


@dataclass(frozen=True)
class PurchaseOptions:
    event: Event
    card: KnightState
    available_purchases: list[Purchase]
    why_not: str


def why_not_purchase(state: TournamentState, knight: KnightState) -> str:
    if state.is_riding(knight):
        return f"{knight} is in the lists. That must wait until the match is over."
    return ""


def purchase_options(state: TournamentState, knight: KnightState) -> list[PurchaseOptions]:
    return [
        PurchaseOptions(event, event.card(knight), dealings, why_not_purchase(state, knight))
        for event in state.events
        if (dealings := event.available_purchases(knight)) or event.is_beside
    ]
