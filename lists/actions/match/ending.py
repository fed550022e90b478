"""End a match, whether by its dice, a declaration, a forfeit, a correction or calling it off."""

from dataclasses import asdict, replace

from knights.selectors.knights import knight_states
from lists.actions.match.batch import WriteBatch
from lists.models import Result
from lists.selectors.match.harm_corrections import harm_adjustment
from lists.selectors.match.replay import MatchReplay
from lists.systems.base import Outcome
from lists.systems.combat import Combat
from lists.systems.economy import Gain
from lists.systems.sides import Side
from tourney.core.log.actions import ActionContext


def end_match(
    ctx: ActionContext,
    replay: MatchReplay,
    outcome: Outcome | None,
    combat: Combat | None = None,
    batch: WriteBatch | None = None,
) -> None:
    """Give a match its result, and its riders their wounds and gains. No outcome calls it off.

    `combat` is the final state, if play has gone beyond `replay`. A `batch` is for the caller to
    log and write. A match that has ended before gets only the difference from its last result.
    """
    combat = combat or replay.combat.with_tallies(replay.tallies)
    pending = batch or WriteBatch(knight_states(ctx.scope, replay.knights))
    rules, before = replay.attempt.rules, next(reversed(replay.results), None)
    gains, payments = combat.gains(outcome), []
    if not outcome and (fee := sum(replay.match.attempts.values_list("fee", flat=True))):
        gains = [replace(gain, gold=gain.gold | {"The fee returned": fee}) for gain in gains]
    for side, knight, gain, toll in zip(Side, replay.knights, gains, combat.tolls, strict=True):
        due = gain - (Gain(**before.gains[side]) if before and before.gains else Gain())
        pending.change(rules, knight, due.changes)
        # The ledger pays this gold after the action, from the result's `payments`.
        pending.credit(knight, sum(due.gold.values()))
        payments.append(due.gold)
        if before:
            harm, refund = harm_adjustment(replay, side, pending.knights[knight], toll)
            pending.hurt(rules, knight, harm)
            pending.spend(knight, -refund, "The armourer's refund")
        else:
            pending.hurt(rules, knight, toll)
        if gain.words and not batch:
            ctx.add_to_log(f"{pending.knights[knight]} {gain.words}.")
    winner = outcome.winner if outcome else None
    pending.rows.append(
        Result(
            match_id=replay.attempt.match_id,
            attempt=replay.attempt,
            winner_id=None if winner is None else replay.slots[winner],
            reason=outcome.reason if outcome else "",
            passes=combat.number - 1,
            tolls=[asdict(toll) for toll in combat.tolls],
            gains=[asdict(gain) for gain in gains] if any(gains) else [],
            payments=payments if any(payments) else [],
        )
    )
    if not batch:
        pending.write(ctx)
