from django.db import migrations, models

from tourney.core.migrations._renaming import RenameMany


class Migration(migrations.Migration):
    dependencies = [("crowd", "0001_initial"), ("core", "0004_plain_names")]

    operations = [
        RenameMany(
            models={},
            fields={
                "Guest.in_force": "is_active",
                "Guest.deed": "log_entry",
                "Favour.in_force": "is_active",
                "Favour.deed": "log_entry",
                "GuestLine.in_force": "is_active",
                "GuestLine.deed": "log_entry",
                "GuestRevision.in_force": "is_active",
                "GuestRevision.deed": "log_entry",
                "Healing.in_force": "is_active",
                "Healing.deed": "log_entry",
                "Words.in_force": "is_active",
                "Words.deed": "log_entry",
                "Verdict.in_force": "is_active",
                "Verdict.deed": "log_entry",
            },
        ),
        migrations.AlterField(
            model_name="guestline",
            name="from_outside",
            field=models.BooleanField(
                default=False, help_text="If false, a line in the host's chest balances this one."
            ),
        ),
        migrations.AlterField(
            model_name="guestrevision",
            name="powers",
            field=models.JSONField(help_text="Daily cures, or null for the default.", null=True),
        ),
        migrations.AlterField(
            model_name="healing",
            name="points",
            field=models.PositiveSmallIntegerField(
                help_text="The full roll, even if less was needed."
            ),
        ),
        migrations.AlterField(
            model_name="verdict",
            name="text",
            field=models.TextField(blank=True, help_text="The approved text, or empty if refused."),
        ),
    ]
