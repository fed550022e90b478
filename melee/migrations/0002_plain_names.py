from django.db import migrations, models

from tourney.core.migrations._renaming import RenameMany


class Migration(migrations.Migration):
    dependencies = [("melee", "0001_initial"), ("core", "0004_plain_names")]

    operations = [
        RenameMany(
            models={},
            fields={
                "Capture.in_force": "is_active",
                "Capture.deed": "log_entry",
                "GivenOrder.in_force": "is_active",
                "GivenOrder.deed": "log_entry",
                "Muster.in_force": "is_active",
                "Muster.deed": "log_entry",
                "OwnDice.in_force": "is_active",
                "OwnDice.deed": "log_entry",
                "Turn.in_force": "is_active",
                "Turn.deed": "log_entry",
            },
        ),
        migrations.AlterField(
            model_name="muster",
            name="chevalier_name",
            field=models.CharField(help_text="Used if no knight is set.", max_length=60),
        ),
        migrations.AlterField(
            model_name="muster",
            name="rounds",
            field=models.PositiveSmallIntegerField(
                help_text="Per exchange. Null means automatic.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="turn",
            name="blows",
            field=models.JSONField(default=dict, help_text="Last exchange's totals, by knight."),
        ),
        migrations.AlterField(
            model_name="turn",
            name="exchanges",
            field=models.PositiveSmallIntegerField(help_text="Exchanges fought so far."),
        ),
        migrations.AlterField(
            model_name="turn",
            name="mercy_is_spent",
            field=models.BooleanField(default=False, help_text="Reset by each exchange."),
        ),
    ]
