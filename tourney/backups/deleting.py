"""Removing a tournament's rows, which nothing else may do."""

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model

from tourney.backups.scheduler import scheduler
from tourney.backups.sqlite.backups import Occasion
from tourney.core import pubsub
from tourney.core.log.locks import lock_tournament
from tourney.core.log.undo_conflicts import append_only_models
from tourney.core.models import LogEntry, Tournament


def delete_tournament(tournament: Tournament) -> None:
    """Delete it, after a backup where backups are kept. Its id is never given out again."""
    pk = tournament.pk
    with lock_tournament(tournament) as locked:
        scheduler.back_up(Occasion.DELETE, pk)
        erase_chronicle(pk)
        delete_orphans()
        locked.delete()
        transaction.on_commit(lambda: pubsub.announce(pk), robust=True)


def chronicle_models() -> list[type[Model]]:
    """List the models that hold the game itself. Codes, seats and boards are not among them."""
    return [LogEntry, *append_only_models()]


def erase_chronicle(tournament: int) -> None:
    """Delete its deeds and their rows. This is SQL because the models protect them from Django."""
    with connection.cursor() as cursor:
        for model in chronicle_models():
            table = connection.ops.quote_name(model._meta.db_table)
            cursor.execute(f"DELETE FROM {table} WHERE tournament_id = %s", [tournament])


def delete_orphans() -> None:
    """Delete whatever points at an erased row, such as the seat of a knight who is gone."""
    chronicle = chronicle_models()
    for model in set(apps.get_models()).difference(chronicle):
        for field in model._meta.fields:
            if parent := next((one for one in chronicle if one is field.related_model), None):
                pointing = model._base_manager.exclude(**{field.name: None})
                pointing.exclude(**{f"{field.name}__in": parent._base_manager.all()}).delete()
