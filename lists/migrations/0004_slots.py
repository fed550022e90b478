from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey


class Migration(migrations.Migration):
    dependencies = [("lists", "0003_plain_names"), ("knights", "0004_character")]

    operations = [
        migrations.CreateModel(
            "Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tournament", ForeignKey("core.tournament", PROTECT, related_name="+")),
                ("log_entry", ForeignKey("core.logentry", PROTECT, related_name="+")),
                ("is_active", models.BooleanField(default=True)),
                ("match", ForeignKey("lists.match", PROTECT, related_name="slots")),
                (
                    "position",
                    models.PositiveSmallIntegerField(help_text="From 0. Red is 0, and blue is 1."),
                ),
                ("knight", ForeignKey("knights.character", PROTECT, related_name="+")),
            ],
            options={
                "ordering": ["id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("match", "position"), name="one_knight_a_slot"),
                    models.UniqueConstraint(fields=("match", "knight"), name="one_slot_a_knight"),
                ],
            },
        ),
        migrations.RenameField("result", "winner", "side"),
        *(
            migrations.AddField(
                model, name, ForeignKey("lists.slot", PROTECT, null=True, related_name="+")
            )
            for model, name in [("result", "winner"), ("roll", "slot"), ("toylestrike", "slot")]
        ),
    ]
