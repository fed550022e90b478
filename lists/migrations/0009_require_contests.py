from typing import Any

from django.db import migrations, models


def key(to: str) -> Any:
    return models.ForeignKey(to, models.PROTECT, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("lists", "0008_fill_contests")]

    operations = [
        migrations.RemoveField("Challenge", "is_beside"),
        migrations.RemoveField("Match", "kind"),
        migrations.AlterField("ContestOptions", "contest", key("lists.contest")),
        migrations.AlterField("Challenge", "contest", key("lists.contest")),
        migrations.AlterField("Match", "stage", key("lists.stage")),
    ]
