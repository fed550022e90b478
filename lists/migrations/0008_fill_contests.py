from typing import Any

from django.db import migrations

STAGES = {"main": ["practice", "heat", "joust", "decider"], "foot": ["foot"]}


def fill_contests(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, tournament: int | None = None) -> Any:
        every = apps.get_model(model)._base_manager.using(schema_editor.connection.alias)
        return (every.filter(tournament=tournament) if tournament else every).order_by("pk")

    def create(model: str, source: Any, **values: Any) -> Any:
        stamp = {n: getattr(source, n) for n in ("tournament_id", "log_entry_id", "is_active")}
        return rows(model).create(**stamp, **values)

    for pk in rows("core.Tournament").values_list("pk", flat=True):
        revisions = list(rows("core.SettingsRevision", pk))
        for first in revisions[:1]:
            main = create("lists.Contest", first, key="main", rules=first.rules)
            foot = create("lists.Contest", first, key="foot", rules="foot")
            rows("lists.ContestOptions", pk).update(contest=foot)
            for revision in revisions:
                create("lists.ContestOptions", revision, contest=main, options=revision.options)
            for contest in (main, foot):
                challenges = rows("lists.Challenge", pk).filter(is_beside=contest is foot)
                challenges.update(contest=contest)
                for kind in STAGES[contest.key]:
                    stage = create("lists.Stage", first, contest=contest, kind=kind)
                    rows("lists.Match", pk).filter(kind=kind).update(stage=stage)


class Migration(migrations.Migration):
    dependencies = [("lists", "0007_contests")]
    run_before = [("core", "0005_drop_options")]

    operations = [migrations.RunPython(fill_contests)]
