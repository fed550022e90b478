"""Collects one action's payments and writes them together, never overdrawing a knight's purse.

A guest's purse may be overdrawn, and what it lacks is his debt to the host.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from knights.actions.purse import from_outside, payment
from knights.models import Kit, PurseLine
from knights.selectors.knights import KnightState, chest, knight_states
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext
from tourney.prizes.models import ClaimStep, Debt
from tourney.prizes.selectors.claims import ClaimState, State, claim_states, debts


class Ledger:
    def __init__(self, ctx: ActionContext) -> None:
        self.knights: dict[int, KnightState] = knight_states(ctx.scope)
        self.claims = claim_states(ctx.scope)
        self.debts = Counter(debts(ctx.scope))
        self.chest = chest(ctx.scope)
        self.rows: list[PurseLine | Debt | Kit | ClaimStep] = []

    def pay(self, payer: int | None, payee: int | None, gold: int, reason: str) -> None:
        """Move gold between purses. A payer or payee of `None` is the host's chest."""
        if payer in self.knights and gold > (who := self.knights[payer]).purse:
            raise Refused(f"{who} has {who.purse:,} gp, and needs {gold:,}.")
        for line in payment(payer, payee, gold, reason):
            self.rows.append(line)
            if line.character_id is None:
                self.chest += line.gold
            elif knight := self.knights.get(line.character_id):
                self.knights[knight.id] = replace(knight, purse=knight.purse + line.gold)

    def owe(self, debtor: int, creditor: int | None, gold: int) -> None:
        if gold:
            self.debts[debtor, creditor] += gold
            self.rows.append(Debt(debtor_id=debtor, creditor_id=creditor, gold=gold))

    def set_off(self, debtor: int, creditor: int | None, gold: int) -> int:
        """Cancel up to `gold` of what the creditor himself owes the debtor, and return how much."""
        if creditor is None:
            return 0
        offset = min(gold, self.debts[creditor, debtor])
        self.owe(creditor, debtor, -offset)
        return offset

    def collect(self, debtor: int, creditor: int | None, gold: int, reason: str) -> None:
        gold -= self.set_off(debtor, creditor, gold)
        now = min(gold, self.knights[debtor].purse) if debtor in self.knights else gold
        self.pay(debtor, creditor, now, reason)
        self.owe(debtor, creditor, gold - now)

    def give_prize(self, winner: int | None, gold: int, reason: str) -> None:
        """Pay from the host's chest, topping it up if short. With no winner the gold leaves."""
        self._from_outside(max(0, gold - self.chest), "The host's treasury")
        if winner is None:
            self._from_outside(-gold, reason)
        else:
            self.pay(None, winner, gold, reason)

    def take_back_prize(self, winner: int | None, gold: int, reason: str) -> None:
        if winner is None:
            self._from_outside(gold, reason)
        else:
            self.collect(winner, None, gold, reason)

    def _from_outside(self, gold: int, reason: str) -> None:
        if gold:
            self.chest += gold
            self.rows.append(from_outside(None, gold, reason))

    def set_kit(self, knight: int, state: str) -> None:
        self.knights[knight] = replace(self.knights[knight], kit=state)
        self.rows.append(Kit(knight_id=knight, state=state))

    def step(self, claim: ClaimState, state: State, ransom: int | None = None) -> ClaimState:
        claim = replace(claim, state=state, ransom=claim.ransom if ransom is None else ransom)
        self.claims[claim.id] = claim
        self.rows.append(ClaimStep(claim_id=claim.id, state=state, ransom=claim.ransom))
        return claim


@contextmanager
def open_ledger(ctx: ActionContext) -> Iterator[Ledger]:
    ledger = Ledger(ctx)
    yield ledger
    for model in (PurseLine, Debt, Kit, ClaimStep):
        ctx.write_all(row for row in ledger.rows if isinstance(row, model))
