"""Reads the wagers that contests offer, each on one entrant's winning."""

from dataclasses import dataclass

from tourney.contests.chances import weights
from tourney.contests.selectors.state import Contests, EntrantState, Held
from tourney.core.errors import Refused
from tourney.prizes.rules.quotes import Odds, quote_field


@dataclass(frozen=True)
class ContestOffer:
    held: Held
    entrant: EntrantState
    odds: Odds


def contest_offers(held: Held) -> list[ContestOffer]:
    """List a contest's offers, from the favourite down. There are none once it has begun."""
    entrants = list(held.entrants.values())
    if held.play or len(entrants) < 2 or not held.scope.settings.wagers:
        return []
    quoted = quote_field(weights(held.rule, [entrant.row.figures for entrant in entrants]))
    offers = (ContestOffer(held, *pair) for pair in zip(entrants, quoted, strict=True))
    return sorted(offers, key=lambda offer: offer.odds.wins / offer.odds.stake)


def require_contest_offer(contests: Contests, contest: int, backed: int) -> ContestOffer:
    for offer in contest_offers(contests.require(contest)):
        if offer.entrant.id == backed:
            return offer
    raise Refused("Wagers are taken on a contest's entrants until it begins.")
