from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey


class Migration(migrations.Migration):
    dependencies = [("lists", "0005_fill_slots")]

    operations = [
        *map(migrations.DeleteModel, ["BonusRevision", "RollBonus", "SetDie"]),
        migrations.RemoveConstraint("match", "two_riders"),
        migrations.RemoveConstraint("roll", "die_cast_once"),
        migrations.RemoveField("match", "red"),
        migrations.RemoveField("match", "blue"),
        migrations.RemoveField("result", "side"),
        migrations.RemoveField("roll", "side"),
        migrations.RemoveField("toylestrike", "match"),
        migrations.RemoveField("toylestrike", "side"),
        *(
            migrations.AlterField(
                model, "slot", ForeignKey("lists.slot", PROTECT, related_name="+")
            )
            for model in ("roll", "toylestrike")
        ),
        migrations.AddConstraint(
            "roll",
            models.UniqueConstraint(
                condition=models.Q(is_active=True),
                fields=("attempt", "number", "slot", "purpose", "retry"),
                name="die_cast_once",
            ),
        ),
    ]
