"""Let a wager be on the melee."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("prizes", "0006_drop_claim_source")]

    operations = [
        migrations.AlterField(
            "wager",
            "match",
            models.ForeignKey(
                "lists.match",
                models.PROTECT,
                null=True,
                related_name="+",
                help_text="Empty for the melee.",
            ),
        ),
        migrations.AddField(
            "wager",
            "side",
            models.PositiveSmallIntegerField(
                null=True, help_text="In the melee, empty backs the knight as its champion."
            ),
        ),
    ]
