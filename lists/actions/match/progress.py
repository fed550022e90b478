"""Stores the rolls and passes of a match that has advanced, and queues them for the board."""

from lists.actions.match.ending import end_match
from lists.cues import PassCue
from lists.selectors.match.progress import Progress
from lists.systems.beats import Moment
from lists.systems.combat import describe_outcome
from tourney.core.log.actions import ActionContext

PUBLISH_SECONDS = {Moment.READY: 1.6, Moment.CHARGE: 1.3, Moment.CLASH: 2.2, Moment.AFTER: 2.5}


def store_progress(ctx: ActionContext, progress: Progress, names: list[str]) -> None:
    ctx.write_all(progress.resolver.new)
    ctx.write_all(progress.passes)
    combat = progress.combat
    if combat.outcome:
        ctx.add_to_log(describe_outcome(combat.outcome, names))
        end_match(ctx, progress.replay, combat.outcome, combat)
    elif progress.finished:
        ctx.add_to_log(combat.system.describe(progress.finished[combat.number - 1][-1], names))


def store_and_show(ctx: ActionContext, progress: Progress, names: list[str]) -> None:
    store_progress(ctx, progress, names)
    for number, beat in progress.unseen_beats:
        ctx.show(PassCue(progress.replay.match.pk, number, beat), PUBLISH_SECONDS[beat.moment])
