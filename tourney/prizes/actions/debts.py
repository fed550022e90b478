"""Actions that repay and forgive debts."""

from knights.models import PurseLine
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext, action
from tourney.prizes.actions.ledger import Ledger, open_ledger
from tourney.prizes.rules.repayments import repayments
from tourney.prizes.selectors.claims import State, debts


@action
def repay_debt(ctx: ActionContext, *, debtor: int, creditor: int | None = None) -> None:
    ctx.require_seat(debtor)
    with open_ledger(ctx) as ledger:
        owed, who = _require_debt(ledger, debtor, creditor), ledger.knights[debtor]
        ctx.require_price(owed)
        if not (gold := min(owed, who.purse)):
            raise Refused(f"The purse of {who} is empty.")
        ctx.log(_repay(ledger, debtor, creditor, gold))


@action
def forgive_debt(ctx: ActionContext, *, debtor: int, creditor: int | None = None) -> None:
    if creditor is None:
        ctx.require_dm()
    else:
        ctx.require_seat(creditor)
    with open_ledger(ctx) as ledger:
        owed, to = _require_debt(ledger, debtor, creditor), _creditor_name(ledger, creditor)
        ctx.log(f"{ledger.knights[debtor]} is forgiven the {owed:,} gp owed to {to}.")
        ledger.owe(debtor, creditor, -owed)
        # Reduce the underlying ransoms too, so that no correction refunds gold that was never paid.
        for claim in reversed(list(ledger.claims.values())):
            is_between_them = (claim.loser, claim.winner) == (debtor, creditor)
            if owed and is_between_them and claim.state is State.RANSOMED:
                ledger.step(claim, State.RANSOMED, max(0, claim.ransom - owed))
                owed = max(0, owed - claim.ransom)


def repay_debts_from_new_gold(ctx: ActionContext) -> None:
    """Make each non-player knight whom this action paid repay his debts with that gold."""
    if not ctx.settings.npcs_answer:
        return
    paid = {row.character_id for row in ctx.wrote(PurseLine) if row.character_id and row.gold > 0}
    if not paid or paid.isdisjoint(debtor for debtor, _ in debts(ctx.scope)):
        return
    with open_ledger(ctx) as ledger:
        purses = {k.id: k.purse for k in ledger.knights.values() if not k.is_played}
        for debtor, creditor, gold, is_set_off in repayments(+ledger.debts, purses, paid):
            if is_set_off:
                ledger.owe(debtor, creditor, -gold)
            else:
                ctx.add_to_log(_repay(ledger, debtor, creditor, gold))


def _repay(ledger: Ledger, debtor: int, creditor: int | None, gold: int) -> str:
    who, to = ledger.knights[debtor], _creditor_name(ledger, creditor)
    ledger.pay(debtor, creditor, gold, f"Debt of {who} to {to}")
    ledger.owe(debtor, creditor, -gold)
    return f"{who} repays {gold:,} gp to {to}."


def _require_debt(ledger: Ledger, debtor: int, creditor: int | None) -> int:
    if not (owed := ledger.debts[debtor, creditor]):
        raise Refused("There is no such debt.")
    return owed


def _creditor_name(ledger: Ledger, creditor: int | None) -> str:
    return "the host" if creditor is None else ledger.knights[creditor].name
