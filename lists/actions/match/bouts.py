"""Run all the matches between non-player knights (bouts) up to the next player's match."""

from dataclasses import dataclass, field

from django.dispatch import Signal

from lists.actions.match.attempts import build_first_attempt, new_result, require_free_lists
from lists.actions.match.knight_changes import KnightChanges
from lists.actions.match.resolver import RollResolver
from lists.cues import BoutCue, EntranceCue
from lists.models import MatchAttempt, Pass, Result, Roll
from lists.selectors import eligibility
from lists.selectors.bouts import next_bouts
from lists.selectors.match.replay import opening_combat
from lists.selectors.matches import MatchSummary, lineups
from lists.selectors.state import TournamentState
from lists.systems.beats import store_beats
from lists.systems.combat import Combat, summarise_match
from tourney.core.errors import Refused
from tourney.core.live.board_control import resume_following
from tourney.core.log.actions import ActionContext, action

BOUT_SECONDS = 3.0
BACKED_BOUT_SECONDS = 6.0
ENTRANCE_SECONDS = 7.0

bouts_starting = Signal()
"""This signal is sent with `ctx` and an empty `GuestInterest`, which a receiver fills in."""


@dataclass
class GuestInterest:
    """The knights and matches that guests care about, which get more time on the board."""

    introduced: set[int] = field(default_factory=set)
    backed: set[int] = field(default_factory=set)


@dataclass
class BoutBatch:
    """Collects rows to write together, so that many bouts cost no more queries than one."""

    pending: KnightChanges
    interest: GuestInterest = field(default_factory=GuestInterest)
    lines: list[str] = field(default_factory=list)
    attempts: list[MatchAttempt] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    passes: list[Pass] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)


@action
def run_bouts(ctx: ActionContext, *, list_number: int = 1) -> None:
    ctx.require_dm_or_marshal()
    ctx.enter_list(list_number)
    state = TournamentState(ctx.scope).on(list_number)
    require_free_lists(state)
    if not (bouts := next_bouts(state)):
        raise Refused("No non-player bout comes before the next player's match.")
    batch = BoutBatch(KnightChanges(state.knights))
    bouts_starting.send(sender=GuestInterest, ctx=ctx, interest=batch.interest)
    for match in bouts:
        riders = [batch.pending.knights[knight] for knight in match.knights]
        if match.stage.is_decider:
            if any(eligibility.why_unfit(knight) for knight in riders):
                continue
        elif retiring := [
            k
            for k in riders
            if eligibility.why_not_enter(state, k, match.stage.contest)
            or eligibility.is_resting(state, k)
        ]:
            batch.lines.append(
                "{} retires, so {} against {} is not ridden.".format(retiring[0], *riders)
            )
            batch.results.append(Result(match_id=match.id))
            continue
        if not _run_bout(ctx, state, batch, match):
            break
    ctx.log("\n".join(batch.lines))
    ctx.write_all(batch.attempts)
    ctx.write_all(batch.rolls)
    ctx.write_all(batch.passes)
    ctx.write_all(batch.results)
    batch.pending.write(ctx)
    resume_following(ctx)


def _run_bout(
    ctx: ActionContext, state: TournamentState, batch: BoutBatch, match: MatchSummary
) -> bool:
    """Add one bout to the batch. Return False if it reaches the pass cap with no result."""
    pending, riders = batch.pending, state.riders(match)
    attempt, _ = build_first_attempt(ctx, state, pending, match)
    lineup = lineups(ctx.scope)[match.id]
    resolver = RollResolver(attempt, lineup.slots, ctx.rng)
    opening = opening_combat(attempt)
    ridden = list(opening.play_to_end(resolver.answers))
    stored = [store_beats(one.beats) for one, _ in ridden]
    batch.attempts.append(attempt)
    batch.rolls += resolver.new
    batch.passes += [
        Pass(attempt=attempt, number=n, beats=beats) for n, beats in enumerate(stored, 1)
    ]
    combat = ridden[-1][1]
    if not combat.outcome:
        batch.lines.append("{} and {} cannot settle it: the judges must.".format(*riders))
        return False
    names = [knight.name for knight in riders]
    batch.lines.append(summarise_match(combat.outcome, len(ridden), names, combat.system.pass_name))
    result = new_result(pending, lineup, attempt, combat, combat.outcome, len(ridden))
    batch.results.append(result)
    for knight, toll in zip(match.knights, combat.tolls, strict=True):
        pending.hurt(attempt.rules, knight, toll)
    _introduce(ctx, batch.interest, match, opening)
    cue = BoutCue(match.id, len(ridden), ridden[-1][0].beats[-1], combat.outcome)
    ctx.show(cue, BACKED_BOUT_SECONDS if match.id in batch.interest.backed else BOUT_SECONDS)
    return True


def _introduce(
    ctx: ActionContext, interest: GuestInterest, match: MatchSummary, opening: Combat
) -> None:
    """Show the riders' entrance if either has an introduction that this run has yet to show."""
    if interest.introduced.isdisjoint(match.knights):
        return
    interest.introduced -= set(match.knights)
    ctx.show(EntranceCue(match.id, 1, opening.initial_beat), ENTRANCE_SECONDS)
