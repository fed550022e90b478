"""Let a wager be on a contest."""

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("contests", "0001_initial"),
        ("prizes", "0007_melee_wagers"),
    ]

    operations = [
        migrations.AddField(
            model_name="wager",
            name="contest",
            field=models.ForeignKey(
                help_text="In place of a match.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="contests.heldcontest",
            ),
        ),
    ]
