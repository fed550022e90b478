"""Follow-up steps that update ransoms, prizes and wagers in the transaction of any action."""

from knights.models import Entry
from lists.models import MatchAttempt, Pass, Result, Roll
from lists.selectors.matches import lineups
from lists.selectors.state import TournamentState
from melee.models import Capture, Participant, Turn
from tourney.contests.models import Cancellation, ContestRoll, Entrant
from tourney.core.log.actions import ActionContext
from tourney.core.models import SettingsRevision
from tourney.prizes.actions.awards import revoke_unearned
from tourney.prizes.actions.ledger import open_ledger
from tourney.prizes.actions.ransom import reconcile_claims, suspend_claims
from tourney.prizes.actions.wagers import settle_contest_wagers, settle_melee_wagers, settle_wagers
from tourney.prizes.models import Announcement, Claim


def update_claims_and_prizes(ctx: ActionContext) -> None:
    if all(isinstance(row, Roll | Pass) for row in ctx.written):
        return
    if paying := [result for result in ctx.wrote(Result) if result.payments]:
        _pay_winnings(ctx, paying)
    ended = [result.match_id for result in ctx.wrote(Result) if result.attempt_id]
    if ended and (ctx.settings.ransom or ctx.scope.rows(Claim).exists()):
        reconcile_claims(ctx, ended, _claims_due(TournamentState(ctx.scope), ended))
    in_progress = {attempt.match_id for attempt in ctx.wrote(MatchAttempt)} - set(ended)
    if ctx.settings.ransom and in_progress:
        suspend_claims(ctx, in_progress)
    if (captures := ctx.wrote(Capture)) and (ctx.settings.ransom or ctx.scope.rows(Claim).exists()):
        taken = (capture for capture in captures if capture.captor_id)
        due = (Claim(capture=c, winner_id=c.captor_id, loser_id=c.captive_id) for c in taken)
        reconcile_claims(ctx, (), due, captives={capture.captive_id for capture in captures})
    if ctx.scope.rows(Announcement).exists():
        revoke_unearned(ctx)


def update_wagers(ctx: ActionContext) -> None:
    if matches := {row.match_id for row in ctx.written if isinstance(row, MatchAttempt | Result)}:
        settle_wagers(ctx, sorted(matches))
    if any(isinstance(row, Turn | Participant | Entry | SettingsRevision) for row in ctx.written):
        settle_melee_wagers(ctx)
    if any(isinstance(row, ContestRoll | Entrant | Cancellation) for row in ctx.written):
        settle_contest_wagers(ctx)


def _pay_winnings(ctx: ActionContext, results: list[Result]) -> None:
    """Pay match winnings. Gold that a correction reclaims, if spent, becomes a debt to the host."""
    lineup = lineups(ctx.scope)
    with open_ledger(ctx) as ledger:
        for result in results:
            pair = lineup[result.match_id].knights
            for knight, payments in zip(pair, result.payments, strict=True):
                for reason, gold in payments.items():
                    if gold > 0:
                        ledger.give_prize(knight, gold, reason)
                    else:
                        ledger.take_back_prize(knight, -gold, f"{reason}, taken back")


def _claims_due(state: TournamentState, ended: list[int]) -> list[Claim]:
    """List the winners' claims. Practice, a decider or a double fall gives none."""
    return [
        Claim(match_id=m.id, winner_id=m.winner, loser_id=m.foe_of(m.winner))
        for m in state.ridden
        if m.id in ended and m.winner and m.stage.is_scored
    ]
