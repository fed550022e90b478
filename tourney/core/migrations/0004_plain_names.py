from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import tourney.core.models.tournament
from tourney.core.migrations._renaming import RenameMany
from tourney.core.models.tournament import new_marks


def rename_the_key_in_cues(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("core", "Tournament").objects.using(schema_editor.connection.alias)
    for pk, cues in tournaments.values_list("pk", "cues"):
        for cue in cues:
            cue["log_entry"] = cue.pop("deed")
        tournaments.filter(pk=pk).update(cues=cues, marks=new_marks())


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
            model_name="logentry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="log_entries",
                to="core.tournament",
            ),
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
            name="marks",
            field=models.JSONField(
                default=tourney.core.models.tournament.new_marks,
                help_text="See tourney.core.log.cache.",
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
        migrations.RunPython(rename_the_key_in_cues),
    ]
