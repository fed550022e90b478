from typing import Any

from django.db import migrations, models


def repoint(model: str, **options: Any) -> migrations.AlterField:
    guest: Any = models.ForeignKey("knights.character", models.PROTECT, related_name="+", **options)
    return migrations.AlterField(model, "guest", guest)


class Migration(migrations.Migration):
    dependencies = [
        ("crowd", "0003_move_purses_and_seats"),
        ("prizes", "0003_wagers_by_characters"),
    ]

    operations = [
        repoint("guestrevision"),
        repoint("favour"),
        repoint("healing"),
        repoint("words", null=True, help_text="Empty for the DM's own."),
        migrations.DeleteModel("GuestLine"),
        migrations.DeleteModel("GuestSeat"),
        migrations.DeleteModel("Guest"),
        migrations.RenameModel("Words", "Submission"),
        migrations.RenameModel("Verdict", "Review"),
        migrations.RenameField("review", "words", "submission"),
        migrations.AlterModelOptions("submission", {"ordering": ["id"]}),
    ]
