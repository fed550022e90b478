"""The action by which a knight wagers on himself, where the rule system allows it."""

from lists.selectors.match.spoilers import require_no_spoiler
from lists.selectors.state import TournamentState
from tourney.core.errors import InvalidInput
from tourney.core.log.actions import ActionContext, action
from tourney.prizes.actions.ledger import open_ledger
from tourney.prizes.models import Wager
from tourney.prizes.selectors.own_wagers import own_offer


@action
def back_himself(ctx: ActionContext, *, knight: int, match: int, stake: int) -> None:
    ctx.require_seat(knight)
    state = TournamentState(ctx.scope)
    matches = (summary for summary in state.matches_of(state.knight(knight)) if summary.id == match)
    require_no_spoiler(state, knight, *(summary.foe_of(knight) for summary in matches))
    offer, who = own_offer(state, knight, match), state.knights[knight]
    if not 1 <= stake <= offer.most:
        raise InvalidInput(f"{who} may stake from 1 to {offer.most:,} gp.")
    ctx.log(f"{who} wagers {stake:,} gp on beating {offer.foe}, at evens.")
    ctx.write(Wager(match_id=match, backed_id=knight, stake=stake, odds_wins=1, odds_stake=1))
    with open_ledger(ctx) as ledger:
        ledger.pay(knight, None, stake, f"Staked on beating {offer.foe}")
