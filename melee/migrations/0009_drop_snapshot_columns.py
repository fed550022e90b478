"""Drop what a turn's field and the keyed rolls now hold."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("melee", "0008_fill_fields")]

    operations = [
        migrations.RemoveField("turn", "exchanges"),
        migrations.RemoveField("turn", "rounds"),
        migrations.RemoveField("turn", "blows"),
        migrations.RemoveField("turn", "mercy_is_spent"),
        migrations.DeleteModel("OwnDice"),
    ]
