"""Actions that issue, accept, decline and withdraw challenges."""

from knights.selectors.knights import KnightState
from lists.actions.booking import book_matches
from lists.actions.match.batch import WriteBatch
from lists.models import Answer, Challenge
from lists.selectors import eligibility
from lists.selectors.challenges import ChallengeSummary, describe_challenge, describe_reply
from lists.selectors.contests import MAIN
from lists.selectors.match.spoilers import require_no_spoiler
from lists.selectors.rules import lance_setting
from lists.selectors.state import TournamentState
from tourney.core.errors import Refused
from tourney.core.log.actions import ActionContext, action
from tourney.engine.settings import LanceHead, TournamentSettings

Reply = Answer.Reply


@action
def issue_challenge(
    ctx: ActionContext, *, challenger: int, foe: int, lances: LanceHead, contest: str = MAIN
) -> Challenge:
    ctx.require_seat(challenger)
    state = TournamentState(ctx.scope)
    knight, other, rules = state.knight(challenger), state.knight(foe), state.contest(contest)
    if rules.is_main and lances not in lance_setting(ctx.scope).heads:
        raise Refused(f"This tournament is not ridden with {lances} lances.")
    require_no_spoiler(state, challenger, foe)
    if reason := eligibility.why_not_challenge(
        state, knight, other, contest, with_leave=ctx.actor.is_dm
    ):
        raise Refused(reason)
    ctx.log(describe_challenge(ctx.scope, lances, knight.name, other.name, contest))
    challenge = ctx.write(
        Challenge(challenger_id=challenger, foe_id=foe, lances=lances, contest_id=rules.id)
    )
    summary = ChallengeSummary(
        challenge.pk, challenger, foe, lances, contest, "", "", challenge.log_entry_id
    )
    if crossed := state.open_challenge(other, knight, contest):
        ctx.write(Answer(challenge_id=crossed.id, reply=Reply.CROSSED))
        _answer(ctx, state, summary, Reply.CROSSED)
        agreed = lances if lances is crossed.lances else LanceHead.BLUNT
        book_matches(ctx, state, [(foe, challenger)], agreed, contest)
    elif ctx.settings.npcs_answer and not other.is_played:
        card = other if eligibility.is_resting(state, other) else rules.card(other)
        feared = lances if rules.system.has_lance_heads else LanceHead.BLUNT
        if excuse := npc_decline_reason(card, feared, ctx.settings):
            _answer(ctx, state, summary, Reply.DECLINED, excuse)
        else:
            _answer(ctx, state, summary, Reply.ACCEPTED)
    return challenge


def npc_decline_reason(knight: KnightState, lances: LanceHead, settings: TournamentSettings) -> str:
    if knight.health <= settings.retire_at:
        return f"{knight} must rest from wounds."
    if lances is LanceHead.SHARP and knight.health <= 2 * settings.retire_at:
        return f"{knight} is too sore for sharp lances."
    return ""


@action
def accept_challenge(ctx: ActionContext, *, challenge: int) -> None:
    """Accept an open challenge. The DM may also force a declined one to be accepted."""
    state = TournamentState(ctx.scope)
    summary = _get_challenge(state, challenge)
    ctx.require_seat(summary.foe)
    compelled = ctx.actor.is_dm and summary.reply == Reply.DECLINED
    if not compelled:
        _require_open(state, summary)
    pair = state.knight(summary.challenger), state.knight(summary.foe)
    if reason := eligibility.why_not_meet(state, *pair, summary.contest):
        raise Refused(reason)
    _answer(ctx, state, summary, Reply.ACCEPTED, "The judges force the match." if compelled else "")


@action
def decline_challenge(ctx: ActionContext, *, challenge: int) -> None:
    """Decline, with any penalty that the rules set. A challenge that lapses costs nothing."""
    state = TournamentState(ctx.scope)
    summary = _get_challenge(state, challenge)
    ctx.require_seat(summary.foe)
    _require_open(state, summary)
    contest, knight = state.contest(summary.contest), state.knights[summary.foe]
    cost = contest.refusal(knight, state.knights[summary.challenger])
    _answer(ctx, state, summary, Reply.DECLINED, f"{knight} {cost.words}." if cost else "")
    changes = WriteBatch(state.knights)
    changes.change(contest.system.key, knight.id, cost.changes)
    changes.write(ctx)


@action
def withdraw_challenge(ctx: ActionContext, *, challenge: int) -> None:
    state = TournamentState(ctx.scope)
    summary = _get_challenge(state, challenge)
    ctx.require_seat(summary.challenger)
    _require_open(state, summary)
    _answer(ctx, state, summary, Reply.WITHDRAWN)


def _answer(
    ctx: ActionContext,
    state: TournamentState,
    challenge: ChallengeSummary,
    reply: str,
    why: str = "",
) -> None:
    pair = challenge.challenger, challenge.foe
    names = state.knights[challenge.challenger].name, state.knights[challenge.foe].name
    ctx.add_to_log(describe_reply(reply, *names, why))
    ctx.write(Answer(challenge_id=challenge.id, reply=reply, why=why))
    if reply == Reply.ACCEPTED:
        book_matches(ctx, state, [pair], challenge.lances, challenge.contest)


def _get_challenge(state: TournamentState, challenge: int) -> ChallengeSummary:
    if summary := next((summary for summary in state.challenges if summary.id == challenge), None):
        return summary
    raise Refused("That challenge no longer stands.")


def _require_open(state: TournamentState, challenge: ChallengeSummary) -> None:
    require_no_spoiler(state, challenge.challenger, challenge.foe)
    if challenge.reply:
        names = state.knights[challenge.challenger].name, state.knights[challenge.foe].name
        raise Refused(f"Too late. {describe_reply(challenge.reply, *names, challenge.why)}")
