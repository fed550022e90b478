from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import tourney.core.models.tournament
from tourney.core.migrations._renaming import RenameMany
from tourney.core.models.tournament import new_marks


def typed(cue: dict[str, Any]) -> dict[str, Any] | None:
    """Name a cue's kind, which release 0.1.0 told from its keys."""
    match cue:
        case {"event": event}:
            return {"kind": "melee event", "event": event}
        case {"melee": words, "pairings": pairs}:
            return {"kind": "melee pairings", "words": words, "foes": dict(pairs)}
        case {"match": match, "number": number, "beat": beat}:
            shown = {"match": match, "pass_number": number, "beat": beat}
            if cue.get("outcome", {}).get("reason"):
                return {"kind": "bout", **shown, "outcome": cue["outcome"]}
            return {"kind": "entrance" if "outcome" in cue else "pass", **shown}
    return None


def type_the_cues(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("core", "Tournament").objects.using(schema_editor.connection.alias)
    for pk, steps in tournaments.values_list("pk", "cues"):
        for step in steps:
            step["log_entry"], step["list_number"] = step.pop("deed"), step.pop("list", 1)
            step["cue"] = typed(step.pop("shows") or {})
        tournaments.filter(pk=pk).update(cues=steps, marks=new_marks())


SCENES = [
    ("follow", "Follow the event"),
    ("gate", "Join code"),
    ("parade", "Parade of arms"),
    ("standings", "Standings"),
    ("order", "Running order"),
    ("stands", "The stands"),
    ("curtain", "Curtain"),
]


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_day_all_mended"),
        ("knights", "0002_seat_requests"),
        ("lists", "0002_rollbonus_bends_real_dice"),
        ("melee", "0001_initial"),
        ("crowd", "0001_initial"),
        ("prizes", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="day",
            name="day_dawns_once",
        ),
        migrations.RemoveConstraint(
            model_name="deed",
            name="deed_done_once",
        ),
        migrations.RemoveIndex(
            model_name="deed",
            name="deeds_to_redo",
        ),
        RenameMany(
            models={
                "Deed": "LogEntry",
                "Proclamation": "SettingsRevision",
                "Knock": "LoginAttempt",
            },
            fields={
                "LogEntry.in_force": "is_active",
                "LogEntry.struck_at": "undone_at",
                "SettingsRevision.in_force": "is_active",
                "SettingsRevision.customs": "settings",
                "SettingsRevision.deed": "log_entry",
                "Day.in_force": "is_active",
                "Day.deed": "log_entry",
            },
        ),
        migrations.AlterField(
            model_name="day",
            name="all_healed",
            field=models.BooleanField(default=False, help_text="Everyone was healed overnight."),
        ),
        migrations.AlterField(
            model_name="day",
            name="all_mended",
            field=models.BooleanField(default=False, help_text="All gear was mended overnight."),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="key",
            field=models.CharField(help_text="The request's idempotency key.", max_length=64),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="list_number",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="The list on which the action was taken, or 0 for none."
            ),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="log_entries",
                to="core.tournament",
            ),
        ),
        migrations.AlterField(
            model_name="projector",
            name="key",
            field=models.CharField(
                help_text="Kept in the board's URL, to survive a reload.", max_length=16
            ),
        ),
        migrations.AlterField(
            model_name="projector",
            name="scene",
            field=models.CharField(
                blank=True,
                choices=SCENES,
                help_text="If blank, the tournament's scene.",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="scene",
            field=models.CharField(choices=SCENES, default="follow", max_length=16),
        ),
        migrations.AlterField(
            model_name="settingsrevision",
            name="settings",
            field=models.JSONField(help_text="See tourney.engine.settings."),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="cues",
            field=models.JSONField(default=list, help_text="See tourney.core.log.reveal."),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="join_cards",
            field=models.PositiveIntegerField(default=0, help_text="Rises to void printed cards."),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="marks",
            field=models.JSONField(
                default=tourney.core.models.tournament.new_marks,
                help_text="See tourney.core.log.cache.",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="marshals",
            field=models.PositiveIntegerField(
                default=0, help_text="Rises to void marshals' links."
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="owner",
            field=models.ForeignKey(
                blank=True,
                help_text="If empty, the tournament belongs to whoever has the DM's secret link.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="watch_code",
            field=models.CharField(
                default=tourney.core.models.tournament.new_code,
                help_text="The code of the spectators' board, which never shows how to join.",
                max_length=16,
                unique=True,
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(
                condition=models.Q(("is_active", True), _negated=True),
                fields=["tournament", "undone_at"],
                name="deeds_to_redo",
            ),
        ),
        migrations.AddConstraint(
            model_name="day",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_active", True)),
                fields=("tournament", "number"),
                name="day_dawns_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="logentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_active", True)),
                fields=("tournament", "key"),
                name="deed_done_once",
            ),
        ),
        migrations.RunPython(type_the_cues),
    ]
