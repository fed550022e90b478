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
                default=False, help_text="Whether the challenge is to the side event."
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="cycle",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="A decider's round, from 1."
            ),
        ),
        migrations.AlterField(
            model_name="matchattempt",
            name="fee",
            field=models.PositiveBigIntegerField(
                default=0, help_text="What each rider paid to start."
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
                default=list, help_text="A lists.systems.economy.Gain for each rider."
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="payments",
            field=models.JSONField(
                default=list, help_text="Each rider's gold, less that of the previous result."
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="tolls",
            field=models.JSONField(
                default=list, help_text="The wounds and wear that each rider took."
            ),
        ),
        migrations.AlterField(
            model_name="roll",
            name="face",
            field=models.JSONField(
                help_text="The die before a hidden bonus changed it.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="roll",
            name="number",
            field=models.PositiveIntegerField(help_text="The number of the pass."),
        ),
        migrations.AlterField(
            model_name="roll",
            name="retry",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="Rises when a correction invalidates an answer. The latest applies.",
            ),
        ),
        migrations.AlterField(
            model_name="rollbonus",
            name="bends_real_dice",
            field=models.BooleanField(
                default=True,
                help_text="Whether a hidden bonus applies to a die that a player can see.",
            ),
        ),
        migrations.AlterField(
            model_name="rollbonus",
            name="is_hidden",
            field=models.BooleanField(default=False, help_text="Shifts the die, not the target."),
        ),
        migrations.AlterField(
            model_name="runningorder",
            name="by_hand",
            field=models.JSONField(
                help_text="The matches that the DM has ordered, which are never re-sorted."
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
