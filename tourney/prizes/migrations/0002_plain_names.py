from django.db import migrations, models

from tourney.core.migrations._renaming import RenameMany


class Migration(migrations.Migration):
    dependencies = [
        ("prizes", "0001_initial"),
        ("core", "0004_plain_names"),
        ("lists", "0003_plain_names"),
    ]

    operations = [
        RenameMany(
            models={},
            fields={
                "Announcement.in_force": "is_active",
                "Announcement.deed": "log_entry",
                "Award.in_force": "is_active",
                "Award.deed": "log_entry",
                "Claim.in_force": "is_active",
                "Claim.deed": "log_entry",
                "ClaimStep.in_force": "is_active",
                "ClaimStep.deed": "log_entry",
                "Debt.in_force": "is_active",
                "Debt.deed": "log_entry",
                "Wager.in_force": "is_active",
                "Wager.deed": "log_entry",
                "Settlement.in_force": "is_active",
                "Settlement.deed": "log_entry",
            },
        ),
        migrations.AlterField(
            model_name="award",
            name="to",
            field=models.CharField(
                blank=True, help_text="A recipient who is no knight.", max_length=100
            ),
        ),
        migrations.AlterField(
            model_name="claim",
            name="kit",
            field=models.CharField(
                help_text="The loser's kit state before the claim.", max_length=16
            ),
        ),
    ]
