from typing import Any

from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey


def append_only_fields() -> list[tuple[str, Any]]:
    return [
        (
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        ("tournament", ForeignKey("core.tournament", PROTECT, related_name="+")),
        ("log_entry", ForeignKey("core.logentry", PROTECT, related_name="+")),
        ("is_active", models.BooleanField(default=True)),
    ]


class Migration(migrations.Migration):
    dependencies = [("lists", "0003_plain_names"), ("knights", "0004_character")]

    operations = [
        migrations.CreateModel(
            "Slot",
            fields=[
                *append_only_fields(),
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
        migrations.CreateModel(
            "Modifier",
            fields=[
                *append_only_fields(),
                ("slot", ForeignKey("lists.slot", PROTECT, related_name="+")),
                ("purpose", models.CharField(max_length=32)),
                ("name", models.CharField(max_length=60, blank=True)),
                ("effect", models.CharField(max_length=16, default="add")),
                (
                    "amount",
                    models.IntegerField(null=True, help_text="Empty withdraws the modifier."),
                ),
                ("life", models.CharField(max_length=16, default="roll")),
                ("first_pass", models.PositiveIntegerField(default=1)),
                ("is_secret", models.BooleanField(default=False)),
                (
                    "bends_real_dice",
                    models.BooleanField(
                        default=True,
                        help_text="Whether a secret bonus applies to a die that a player can see.",
                    ),
                ),
                (
                    "corrects",
                    ForeignKey(
                        "lists.modifier",
                        PROTECT,
                        null=True,
                        related_name="+",
                        help_text="Takes this row's amount.",
                    ),
                ),
            ],
            options={"ordering": ["id"], "abstract": False},
        ),
        migrations.RenameField("result", "winner", "side"),
        *(
            migrations.AddField(
                model, name, ForeignKey("lists.slot", PROTECT, null=True, related_name="+")
            )
            for model, name in [("result", "winner"), ("roll", "slot"), ("toylestrike", "slot")]
        ),
    ]
