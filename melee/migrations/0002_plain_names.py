from django.db import migrations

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
    ]
