"""Start a match, or call it off."""

from knights.selectors.knights import KnightState
from lists.actions.match.batch import WriteBatch
from lists.actions.match.ending import end_match
from lists.actions.match.modifiers import copies_for
from lists.cues import BracketCue
from lists.models import MatchAttempt
from lists.selectors import eligibility
from lists.selectors.contests import ContestState
from lists.selectors.match.lookups import names_in, require_match_in_progress, require_queued_match
from lists.selectors.match.replay import store_rider
from lists.selectors.matches import MatchSummary
from lists.selectors.state import TournamentState
from tourney.core.errors import Refused
from tourney.core.live.board_control import resume_following
from tourney.core.log.actions import ActionContext, action

BRACKET_SECONDS = 7.0


@action
def call_match(ctx: ActionContext, *, match: int, shows_bracket: bool = False) -> None:
    state = TournamentState(ctx.scope)
    summary = require_queued_match(ctx, state, match)
    require_free_lists(state.on(summary.list_number))
    if reason := eligibility.why_not_call(state, summary):
        raise Refused(reason)
    ctx.log("{} and {} begin their match.".format(*state.riders(summary)))
    if wait_for_earlier_rounds(ctx, state, [summary], shows_bracket=shows_bracket):
        ctx.show(None, 0)
    pending = WriteBatch(state.knights)
    attempt, messages = build_first_attempt(ctx, state, pending, summary)
    for message in messages:
        ctx.add_to_log(message)
    ctx.write(attempt)
    ctx.write_all(copies_for(state, summary))
    pending.write(ctx)
    resume_following(ctx)


@action
def call_off(ctx: ActionContext, *, match: int) -> None:
    """Abandon a match with no win or loss. Both knights regain the slot, but keep their wounds."""
    ctx.require_dm_or_marshal()
    replay = require_match_in_progress(ctx, match)
    ctx.log("The judges call off {} against {}.".format(*names_in(ctx, replay)))
    end_match(ctx, replay, None)


def require_free_lists(state: TournamentState) -> None:
    if state.in_progress:
        raise Refused("{} and {} are still in a match.".format(*state.riders(state.in_progress)))


def wait_for_earlier_rounds(
    ctx: ActionContext, state: TournamentState, matches: list[MatchSummary], *, shows_bracket: bool
) -> bool:
    """Queue what the board must show before drawn matches, and say whether there is any.

    The riders may have won their places on another list, whose board is further behind.
    """
    if not (drawn := [match for match in matches if match.pairing]):
        return False
    riders = (knight for match in drawn for knight in state.riders(match))
    is_behind = ctx.wait_for({m.log_entry for knight in riders for m in state.matches_of(knight)})
    if shows_bracket:
        ctx.show(BracketCue(drawn[0].stage.id), BRACKET_SECONDS)
    return is_behind or shows_bracket


def build_first_attempt(
    ctx: ActionContext, state: TournamentState, pending: WriteBatch, match: MatchSummary
) -> tuple[MatchAttempt, list[str]]:
    """Build an unsaved attempt and its log lines, adding fees and NPC purchases to `pending`."""
    contest = state.contest(match.stage.contest)
    messages = [pending.prepare(contest, knight) for knight in match.knights]
    attempt = new_attempt(ctx, contest, match, [pending.knights[k] for k in match.knights])
    if match.is_charged:
        attempt.fee = contest.economy.fee(contest.options)
        messages += [f"Each pays {attempt.fee:,} gp."] * bool(attempt.fee)
        for knight in match.knights:
            pending.charge(contest, knight)
    return attempt, list(filter(None, messages))


def new_attempt(
    ctx: ActionContext, contest: ContestState, match: MatchSummary, riders: list[KnightState]
) -> MatchAttempt:
    revision = ctx.scope.settings_revision
    return MatchAttempt(
        match_id=match.id,
        day=ctx.scope.today.number,
        rules=contest.system.key,
        called_under_id=revision.pk if contest.is_main and revision.house_rule else None,
        options=contest.options_in(match.stage).stored(),
        riders=[
            store_rider(knight.sheet_in_use(ctx.settings).armed_with(match.lances), knight.harm)
            for knight in map(contest.card, riders)
        ],
    )
