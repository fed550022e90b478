"""A knight who has forfeited his gear borrows or buys more. Redeeming it is a matter of ransom."""

from knights.cards import Card, card
from knights.models import Kit, PurseLine
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused


def kit_price(knight: Card) -> int:
    return sum((knight.sheet.goods | knight.particulars.goods).values())


@action
def borrow_kit(act: Act, *, knight: int) -> None:
    act.require_dm()
    who = card(act.sight, knight)
    if who.kit != Kit.State.FORFEITED:
        raise Refused(f"{who} has gear to ride with.")
    act.record(f"{who} borrows plain arms, armour and a horse.")
    act.write(Kit(knight_id=knight, state=Kit.State.BORROWED))


@action
def buy_kit(act: Act, *, knight: int) -> None:
    """The like of what he lost, without its magic."""
    act.require_seat(knight)
    who = card(act.sight, knight)
    if who.goods:
        raise Refused(f"{who} has gear to ride with.")
    if who.purse < (price := kit_price(who)):
        raise Refused(f"New gear costs {price:,} gp, and {who} has {who.purse:,}.")
    act.require_price(price)
    act.record(f"{who} buys new arms, armour and a horse for {price:,} gp.")
    act.write(PurseLine(knight_id=knight, gold=-price, reason="New gear", from_outside=True))
    act.write(Kit(knight_id=knight, state=Kit.State.BOUGHT))
