import secrets
from typing import Any

from django.db import migrations, models


def salt_a_new_database(apps: Any, schema_editor: Any) -> None:
    """Keep an upgraded installation's link. A replaced database must not revive a voided one."""
    database = schema_editor.connection.alias
    if not apps.get_model("core", "Tournament").objects.using(database).exists():
        links = apps.get_model("core", "ConsoleLink").objects.using(database)
        links.create(pk=1, salt=secrets.token_hex(16))


class Migration(migrations.Migration):
    dependencies = [("core", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="ConsoleLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("salt", models.CharField(max_length=32)),
            ],
        ),
        migrations.AddField(
            model_name="tournament",
            name="join_cards",
            field=models.PositiveIntegerField(default=0, help_text="Rises to void those printed."),
        ),
        migrations.RunPython(salt_a_new_database, migrations.RunPython.noop),
    ]
