"""Keep an action's answer from telling a player what the board has not shown yet.

While the board is behind, the action is first tried on the game as the player sees it, and rolled
back. A refusal from that trial leaks nothing. If the real game would then answer in any other
way, the player is only asked to wait.
"""

from collections.abc import Callable
from copy import copy
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import transaction

from tourney.core.errors import BoardIsBehind, Refused

if TYPE_CHECKING:
    from tourney.core.log.actions import ActionContext

T = TypeVar("T")


def run_without_spoilers(ctx: "ActionContext", run: Callable[["ActionContext"], T]) -> T:
    """Run an action that has just been opened, for somebody other than the DM."""
    seed = ctx.rng.getrandbits(128)
    expected = _trial(ctx, run, Random(seed))
    ctx.rng = Random(seed)
    try:
        result = run(ctx)
        if _effects(ctx) != expected:
            raise BoardIsBehind
        ctx.finish()
    except Refused:
        raise BoardIsBehind from None
    return result


def _trial(
    ctx: "ActionContext", run: Callable[["ActionContext"], object], rng: Random
) -> list[Any]:
    tournament = copy(ctx.tournament)
    tournament.marks = dict(tournament.marks)
    trial = type(ctx)(tournament, ctx.actor, ctx.key, rng)
    trial.is_open, trial.shown_price = True, ctx.shown_price
    with transaction.atomic():
        run(trial)
        # A hold can last for minutes, so even the choice between yes and wait would tell too much.
        # What is done on one list depends on that list alone, which the action checks itself.
        if trial.log_entry and not trial.log_entry.list_number and trial.scope.reveal.is_paused:
            raise BoardIsBehind
        effects = _effects(trial)
        trial.finish()
        transaction.set_rollback(True)
    return effects


def _effects(ctx: "ActionContext") -> list[Any]:
    """List the rows that an action wrote, without the ids that the database gave to new rows."""
    new = {(type(row), row.pk) for row in [ctx.log_entry, *ctx.written] if row}
    return [
        (type(row), field.name, value)
        for row in ctx.written
        for field in row._meta.fields
        if not field.primary_key
        and (value := getattr(row, field.attname)) is not None
        and not (field.is_relation and (field.related_model, value) in new)
    ]
