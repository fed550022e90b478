"""Moving gold."""

from knights.cards import card
from knights.models import PurseLine
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible


def payment(payer: int | None, payee: int | None, gold: int, reason: str) -> list[PurseLine]:
    """The two lines of a payment between knights; `None` is the host's chest."""
    if not gold:
        return []
    return [
        PurseLine(knight_id=payer, gold=-gold, reason=reason),
        PurseLine(knight_id=payee, gold=gold, reason=reason),
    ]


@action
def set_purse(act: Act, *, knight: int, gold: int) -> None:
    act.require_dm()
    who = card(act.sight, knight)
    if gold < 0:
        raise Impossible("A purse cannot hold less than nothing.")
    if gold == who.purse:
        raise Impossible(f"{who} has {gold:,} gp already.")
    act.record(f"The purse of {who} goes from {who.purse:,} to {gold:,} gp.")
    act.write(
        PurseLine(
            knight_id=knight, gold=gold - who.purse, reason="The DM's word", from_outside=True
        )
    )
