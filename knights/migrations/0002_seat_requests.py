import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knights", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="seen_at",
            field=models.DateTimeField(
                blank=True, help_text="When its phone was last here.", null=True
            ),
        ),
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phone", models.CharField(max_length=64)),
                ("is_refused", models.BooleanField(default=False)),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requests",
                        to="knights.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
