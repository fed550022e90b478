"""Settle the matches that rest on a corrected result: they are voided, or else they stand."""

from lists.actions.match.ending import end_match
from lists.actions.pairings import new_ruling
from lists.formats.bracket import How
from lists.models import Seed
from lists.selectors.draws import require_stage
from lists.selectors.match.lookups import require_replay
from lists.selectors.pairings import lost_matches, uncounted_matches
from lists.selectors.stages import StageState
from lists.selectors.state import TournamentState
from tourney.core.log.actions import ActionContext
from tourney.core.log.scope import ReadScope
from tourney.engine.names import counted


def state_before(ctx: ActionContext) -> TournamentState:
    """Read the tournament as the running action found it."""
    assert ctx.log_entry
    scope = ReadScope(ctx.tournament)
    scope.hidden = ctx.scope.hidden | {ctx.log_entry.pk}
    return TournamentState(scope)


def later_matches(ctx: ActionContext) -> list[int]:
    """List the matches that rest on what the running action has changed so far."""
    state = TournamentState(ctx.scope)
    return lost_matches(state_before(ctx), state) if uncounted_matches(state) else []


def void_later_matches(ctx: ActionContext) -> None:
    """Call this after a correction, within its action. Stakes and ransoms then go back."""
    if lost := later_matches(ctx):
        ctx.add_to_log(f"{counted(len(lost), 'later match is', 'later matches are')} void.")
    for match in reversed(lost):
        end_match(ctx, require_replay(ctx, match), None)


def let_later_matches_stand(ctx: ActionContext) -> None:
    if not (lost := set(later_matches(ctx))):
        return
    ctx.add_to_log(f"{counted(len(lost), 'later match stands', 'later matches stand')}.")
    for old in state_before(ctx).stages:
        if lost & old.bracket.begun:
            _keep_course(ctx, old, lost)
    for match in later_matches(ctx):
        if not (replay := require_replay(ctx, match)).result:
            ctx.add_to_log("A match that is no longer needed is called off.")
            end_match(ctx, replay, None)


def _keep_course(ctx: ActionContext, old: StageState, lost: set[int]) -> None:
    """Fix a stage's seeds and its corrected pairings as they were, so the same knights go on."""
    was = old.bracket
    seeds = {stage.id: stage.bracket.seeds for stage in TournamentState(ctx.scope).stages}
    if seeds.get(old.id) != was.seeds:
        ctx.write_all(Seed(stage_id=old.id, number=n, knight_id=k) for n, k in was.seeds.items())
    now = require_stage(TournamentState(ctx.scope), old.id).bracket.by_key
    ctx.write_all(
        new_ruling(old, pairing, pairing.winner, How.STANDS)
        for pairing in was.pairings
        if pairing.is_decided
        and (new := now.get(pairing.key))
        and all(new.knights)
        and new.knights == pairing.knights
        and (new.state, new.winner) != (pairing.state, pairing.winner)
        # In a table, nothing rests on a result but the rest of its own series.
        and (was.format.is_elimination or lost.intersection(pairing.matches))
    )
