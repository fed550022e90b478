"""Actions and helpers that move gold into and out of knights' purses."""

from knights.models import PurseLine
from knights.selectors.knights import knight_state
from tourney.core.errors import InvalidInput
from tourney.core.log.actions import ActionContext, action


def payment(payer: int | None, payee: int | None, gold: int, reason: str) -> list[PurseLine]:
    """Build the unsaved debit and credit of a payment. `None` means the host's chest."""
    if not gold:
        return []
    return [
        PurseLine(knight_id=payer, gold=-gold, reason=reason),
        PurseLine(knight_id=payee, gold=gold, reason=reason),
    ]


@action
def set_purse(ctx: ActionContext, *, knight: int, gold: int) -> None:
    ctx.require_dm()
    who = knight_state(ctx.scope, knight)
    if gold < 0:
        raise InvalidInput("A purse cannot hold less than nothing.")
    if gold == who.purse:
        raise InvalidInput(f"{who} has {gold:,} gp already.")
    ctx.log(f"The purse of {who} goes from {who.purse:,} to {gold:,} gp.")
    ctx.write(
        PurseLine(
            knight_id=knight, gold=gold - who.purse, reason="The DM's word", from_outside=True
        )
    )
