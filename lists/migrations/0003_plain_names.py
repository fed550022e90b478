import django.db.models.deletion
from django.db import migrations, models

from tourney.core.migrations._renaming import RenameMany


class Migration(migrations.Migration):
    dependencies = [("lists", "0002_rollbonus_bends_real_dice"), ("core", "0004_plain_names")]

    operations = [
        migrations.RemoveConstraint(
            model_name="pass",
            name="pass_ridden_once",
        ),
        migrations.RemoveConstraint(
            model_name="roll",
            name="die_cast_once",
        ),
        RenameMany(
            models={"Call": "MatchAttempt", "Posting": "ListAssignment"},
            fields={
                "Challenge.in_force": "is_active",
                "Challenge.deed": "log_entry",
                "Answer.in_force": "is_active",
                "Answer.deed": "log_entry",
                "Closing.in_force": "is_active",
                "Closing.deed": "log_entry",
                "Match.in_force": "is_active",
                "Match.deed": "log_entry",
                "Foul.in_force": "is_active",
                "Foul.deed": "log_entry",
                "MatchAttempt.in_force": "is_active",
                "MatchAttempt.deed": "log_entry",
                "Pass.in_force": "is_active",
                "Pass.call": "attempt",
                "Pass.deed": "log_entry",
                "ListAssignment.in_force": "is_active",
                "ListAssignment.deed": "log_entry",
                "Result.in_force": "is_active",
                "Result.call": "attempt",
                "Result.deed": "log_entry",
                "Roll.attempt": "retry",
                "Roll.in_force": "is_active",
                "Roll.call": "attempt",
                "Roll.deed": "log_entry",
                "RollBonus.in_force": "is_active",
                "RollBonus.deed": "log_entry",
                "BonusRevision.in_force": "is_active",
                "BonusRevision.deed": "log_entry",
                "Ruling.in_force": "is_active",
                "Ruling.deed": "log_entry",
                "RunningOrder.in_force": "is_active",
                "RunningOrder.deed": "log_entry",
                "SetDie.in_force": "is_active",
                "SetDie.deed": "log_entry",
                "SideOptions.in_force": "is_active",
                "SideOptions.deed": "log_entry",
                "Title.in_force": "is_active",
                "Title.deed": "log_entry",
                "ToyleStrike.in_force": "is_active",
                "ToyleStrike.deed": "log_entry",
            },
        ),
        migrations.AlterField(
            model_name="challenge",
            name="is_beside",
            field=models.BooleanField(
                default=False, help_text="To the side event. See lists.selectors.events."
            ),
        ),
        migrations.AlterField(
            model_name="matchattempt",
            name="match",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="attempts",
                to="lists.match",
            ),
        ),
        migrations.AlterField(
            model_name="pass",
            name="beats",
            field=models.JSONField(
                help_text="See lists.systems.beats. The last holds the end state."
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="gains",
            field=models.JSONField(
                default=list, help_text="Each one's. See lists.systems.economy.Gain."
            ),
        ),
        migrations.AddConstraint(
            model_name="pass",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_active", True)),
                fields=("attempt", "number"),
                name="pass_ridden_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="roll",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_active", True)),
                fields=("attempt", "number", "side", "purpose", "retry"),
                name="die_cast_once",
            ),
        ),
    ]
