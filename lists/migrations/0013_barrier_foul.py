from typing import Any

from django.db import migrations

from tourney.core.migrations._rows import all_rows


def rename(apps: Any, schema_editor: Any) -> None:
    """Rename the barrier foul, which a correction of the count finds by its name."""
    fouls = all_rows(apps, schema_editor, "lists.Foul")
    fouls.filter(name="Striking the toyle three times").update(
        name="Hitting the barrier three times"
    )


class Migration(migrations.Migration):
    dependencies = [("lists", "0012_drop_lists_of_ids")]

    operations = [migrations.RunPython(rename)]
