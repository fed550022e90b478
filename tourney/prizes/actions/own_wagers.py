"""A knight's wager on himself, where his rules allow one. It goes in the guests' book."""

from lists.field import Field
from lists.spoilers import require_no_spoiler
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.prizes.books import open_books
from tourney.prizes.models import Wager
from tourney.prizes.own_wagers import OwnOffer, own_offers


def own_offer(field: Field, knight: int, match: int) -> OwnOffer:
    who = field.knight(knight)
    if not (found := next((o for o in own_offers(field, who) if o.match == match), None)):
        raise Refused(f"{who} may not wager on that match.")
    if found.ticket:
        raise Refused(f"{who} has a wager on that match already.")
    return found


@action
def back_himself(act: Act, *, knight: int, match: int, stake: int) -> None:
    act.require_seat(knight)
    field = Field(act.sight)
    fixtures = (fixture for fixture in field.matches(field.knight(knight)) if fixture.id == match)
    require_no_spoiler(field, knight, *(fixture.foe_of(knight) for fixture in fixtures))
    offer, who = own_offer(field, knight, match), field.knights[knight]
    if not 1 <= stake <= offer.most:
        raise Impossible(f"{who} may stake from 1 to {offer.most:,} gp.")
    act.record(f"{who} wagers {stake:,} gp on beating {offer.foe}, at evens.")
    act.write(Wager(match_id=match, backed_id=knight, stake=stake, odds_wins=1, odds_stake=1))
    with open_books(act) as books:
        books.pay(knight, None, stake, f"Staked on beating {offer.foe}")
