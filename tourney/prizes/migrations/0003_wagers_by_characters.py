from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("prizes", "0002_plain_names"), ("crowd", "0003_move_purses_and_seats")]

    operations = [
        migrations.AlterField(
            "wager",
            "guest",
            models.ForeignKey(
                "knights.character",
                models.PROTECT,
                help_text="Empty for a knight's own.",
                null=True,
                related_name="+",
            ),
        ),
    ]
