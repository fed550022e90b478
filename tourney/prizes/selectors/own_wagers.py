"""Reads the wagers that a knight has placed on himself, and those that he may still place."""

from dataclasses import dataclass

from knights.selectors.knights import KnightState
from lists.selectors.state import TournamentState
from tourney.core.errors import Refused
from tourney.prizes.selectors.wagers import WagerBook, WagerState


@dataclass(frozen=True)
class OwnOffer:
    match: int
    foe: str
    most: int
    ticket: WagerState | None


def own_offers(state: TournamentState, knight: KnightState) -> list[OwnOffer]:
    """List offers on the knight's unfinished matches. The maximum stake leaves his entry cost."""
    book, offers = WagerBook(state), []
    for match in state.matches_of(knight):
        contest, foe = state.contest(match.stage.contest), state.knights[match.foe_of(knight.id)]
        if match.outcome or not contest.economy.has_wagers:
            continue
        ticket = next((t for t in book.on(match.id) if t.is_own and t.backed == knight.id), None)
        reserved = contest.cost(knight) if match.is_waiting and match.is_charged else 0
        most = min(contest.max_wager(knight, foe), knight.purse - reserved)
        if ticket or (most > 0 and match in book.open_matches):
            offers.append(OwnOffer(match.id, foe.name, most, ticket))
    return offers


def own_offer(state: TournamentState, knight: int, match: int) -> OwnOffer:
    who = state.knight(knight)
    if not (found := next((o for o in own_offers(state, who) if o.match == match), None)):
        raise Refused(f"{who} may not wager on that match.")
    if found.ticket:
        raise Refused(f"{who} has a wager on that match already.")
    return found
