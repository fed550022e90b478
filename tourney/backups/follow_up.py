"""The follow-up step that schedules a backup after each match and after the melee."""

from django.db import transaction

from lists.models import Result
from melee.models import Turn
from tourney.backups.scheduler import scheduler
from tourney.core.log.actions import ActionContext


def back_up_after_a_match(ctx: ActionContext) -> None:
    if any(r.attempt_id for r in ctx.wrote(Result)) or any(t.is_over for t in ctx.wrote(Turn)):
        transaction.on_commit(lambda: scheduler.back_up_soon(ctx.tournament.pk), robust=True)
