from django.db import migrations

from tourney.core.migrations._renaming import RenameMany


class Migration(migrations.Migration):
    dependencies = [("knights", "0002_seat_requests"), ("core", "0004_plain_names")]

    operations = [
        RenameMany(
            models={},
            fields={
                "Knight.in_force": "is_active",
                "Knight.deed": "log_entry",
                "Kit.in_force": "is_active",
                "Kit.deed": "log_entry",
                "Entry.in_force": "is_active",
                "Entry.deed": "log_entry",
                "Cry.in_force": "is_active",
                "Cry.deed": "log_entry",
                "KnightRevision.in_force": "is_active",
                "KnightRevision.deed": "log_entry",
                "PurseLine.in_force": "is_active",
                "PurseLine.deed": "log_entry",
                "Wound.in_force": "is_active",
                "Wound.deed": "log_entry",
            },
        ),
    ]
