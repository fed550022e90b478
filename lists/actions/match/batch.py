"""Collect one action's rows about matches and knights, so that many cost as few queries as one."""

from dataclasses import replace

from knights.actions.purse import from_outside, payment
from knights.actions.roster import revision_of
from knights.models import PurseLine, Wound
from knights.rules.sheet import Changes, Harm
from knights.selectors.knights import KnightState
from lists.models import MatchAttempt, Modifier, Pass, Result, Roll
from lists.selectors.contests import ContestState
from lists.systems.economy import Purchase
from tourney.core.log.actions import ActionContext
from tourney.core.models import AppendOnlyModel
from tourney.engine.names import listed

WRITE_ORDER = (MatchAttempt, Modifier, Roll, Pass, Result, PurseLine, Wound)


class WriteBatch:
    def __init__(self, knights: dict[int, KnightState]) -> None:
        self.knights = dict(knights)
        """These states include the changes that are not yet written."""
        self.rows: list[AppendOnlyModel] = []
        self._changed: set[int] = set()

    def change(self, rules: str, knight: int, changes: Changes) -> None:
        if changes:
            self.knights[knight] = self.knights[knight].changed(rules, changes)
            self._changed.add(knight)

    def hurt(self, rules: str, knight: int, harm: Harm) -> None:
        if harm:
            state = self.knights[knight]
            other = "" if state.is_under(rules) else rules
            self.rows.append(Wound(knight_id=knight, hp=harm.wounds, wear=harm.wear, rules=other))
            self.knights[knight] = state.hurt(rules, harm)

    def credit(self, knight: int, gold: int) -> None:
        """Change the purse in memory only. The caller is responsible for the purse lines."""
        state = self.knights[knight]
        self.knights[knight] = replace(state, purse=state.purse + gold)

    def spend(self, knight: int, gold: int, reason: str) -> None:
        if gold:
            self.credit(knight, -gold)
            self.rows.append(from_outside(knight, -gold, reason))

    def deal(self, contest: ContestState, knight: int, dealing: Purchase) -> None:
        self.change(contest.system.key, knight, dealing.changes)
        self.spend(knight, dealing.price, dealing.label)

    def prepare(self, contest: ContestState, knight: int) -> str:
        """Make a non-player knight's purchases before a match, and return a log line for them."""
        _, done = contest.after_npc_purchases(self.knights[knight])
        for dealing in done:
            self.deal(contest, knight, dealing)
        return f"{self.knights[knight]} {listed(d.words for d in done)}." if done else ""

    def charge(self, contest: ContestState, knight: int) -> None:
        fee = contest.economy.fee(contest.options)
        self.spend(knight, contest.cost(self.knights[knight]) - fee, "Upkeep")
        self.credit(knight, -fee)
        self.rows += payment(knight, None, fee, "The fee for a match")

    def write(self, ctx: ActionContext) -> None:
        ctx.write_all(revision_of(self.knights[knight]) for knight in sorted(self._changed))
        for model in WRITE_ORDER:
            ctx.write_all(row for row in self.rows if isinstance(row, model))
