"""Actions that create a tournament and change its settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from tourney.core.errors import AlreadyDone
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
            ctx.write(
                SettingsRevision(
                    name=name, rules=rules, options=options.stored(), settings=settings.stored()
                )
            )
            ctx.write(Day(number=1))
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
    ctx.write(
        SettingsRevision(
            name=name, rules=rules, options=options.stored(), settings=settings.stored()
        )
    )
