from typing import Any

from django.db import migrations, models


def key(to: str, **more: Any) -> Any:
    return models.ForeignKey(to, models.PROTECT, related_name="+", **more)


def append_only(name: str, **fields: Any) -> migrations.CreateModel:
    common = {
        "id": models.BigAutoField(
            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
        ),
        "tournament": key("core.tournament"),
        "log_entry": key("core.logentry"),
        "is_active": models.BooleanField(default=True),
    }
    options = {"ordering": ["id"], "abstract": False}
    return migrations.CreateModel(name, list((common | fields).items()), options)


class Migration(migrations.Migration):
    dependencies = [("lists", "0006_drop_sides")]

    operations = [
        append_only(
            "Contest",
            key=models.SlugField(db_index=False, help_text="Its name in addresses.", max_length=16),
            rules=models.CharField(max_length=32),
        ),
        append_only("Stage", contest=key("lists.contest"), kind=models.CharField(max_length=16)),
        migrations.RenameModel("SideOptions", "ContestOptions"),
        migrations.AlterModelOptions(
            "ContestOptions", {"ordering": ["id"], "verbose_name_plural": "contest options"}
        ),
        migrations.AddField("ContestOptions", "contest", key("lists.contest", null=True)),
        migrations.AddField("Challenge", "contest", key("lists.contest", null=True)),
        migrations.AddField("Match", "stage", key("lists.stage", null=True)),
    ]
