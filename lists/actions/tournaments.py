"""Actions that create a tournament with its contests, and change their settings and options."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from lists.models import Contest, ContestOptions, Stage
from lists.selectors.contests import MAIN, contest_states, stage_kinds
from lists.selectors.purchases import require_sheet_contest
from lists.selectors.state import TournamentState
from lists.systems.registry import SIDE_CONTESTS
from tourney.core.errors import AlreadyDone, Refused
from tourney.core.log.actions import DM, ActionContext, action
from tourney.core.log.locks import lock_creation
from tourney.core.models import Day, LogEntry, SettingsRevision, Tournament
from tourney.engine.schema import Schema
from tourney.engine.settings import TournamentSettings


@contextmanager
def create_tournament(
    *,
    name: str,
    rules: str,
    options: Schema,
    settings: TournamentSettings,
    owner: int | None = None,
    key: str = "",
    rng: Random | None = None,
) -> Iterator[ActionContext]:
    """Create a tournament. Actions inside the block become part of its first log entry."""
    with lock_creation(owner):
        if key and find_by_creation_key(key, owner):
            raise AlreadyDone
        ctx = ActionContext(Tournament.objects.create(owner_id=owner), DM, key, rng)
        with ctx.opened():
            ctx.log(f"{name} is created.")
            ctx.write(SettingsRevision(name=name, rules=rules, settings=settings.stored()))
            ctx.write(Day(number=1))
            every = {MAIN: rules} | {side: side for side in SIDE_CONTESTS}
            contests = ctx.write_all(Contest(key=k, rules=system) for k, system in every.items())
            ctx.write_all(Stage(contest=c, kind=k) for c in contests for k in stage_kinds(c.key))
            ctx.write(ContestOptions(contest=contests[0], options=options.stored()))
            yield ctx


def find_by_creation_key(key: str, owner: int | None) -> Tournament | None:
    log_entry = LogEntry.objects.filter(number=1, key=key, tournament__owner=owner).first()
    return log_entry.tournament if log_entry else None


@action
def change_settings(
    ctx: ActionContext, *, name: str, options: Schema, settings: TournamentSettings
) -> None:
    """Write a new settings revision. A match in progress keeps the options it began with."""
    ctx.require_dm()
    ctx.log(f"The settings of {name} are changed.")
    rules = ctx.scope.settings_revision.rules
    ctx.write(SettingsRevision(name=name, rules=rules, settings=settings.stored()))
    if options != contest_states(ctx.scope)[MAIN].options:
        set_options(ctx, contest=MAIN, options=options)


@action
def set_options(ctx: ActionContext, *, contest: str, options: Schema) -> None:
    """Change a contest's options. A match with a die already rolled keeps the old ones."""
    ctx.require_dm()
    found = require_sheet_contest(TournamentState(ctx.scope), contest)
    if type(options) is not found.system.options:
        raise Refused(f"Those options are not for the {found.system.event}.")
    ctx.log(f"The rules of the {found.system.event} are changed.")
    ctx.write(ContestOptions(contest_id=found.id, options=options.stored()))
