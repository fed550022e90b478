from django.db import migrations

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
    ]
