from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("knights", "0004_character")]

    operations = [
        migrations.RenameModel("Cry", "Notice"),
        migrations.AlterModelOptions("notice", {"ordering": ["id"]}),
        migrations.RenameField("purseline", "knight", "character"),
        migrations.RenameField("seat", "knight", "character"),
        migrations.AddField(
            "purseline",
            "kind",
            models.CharField(
                blank=True,
                choices=[("sponsorship", "Sponsorship"), ("repair", "Repair")],
                help_text="Set on the lines that rules look up.",
                max_length=16,
            ),
        ),
    ]
