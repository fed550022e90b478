from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lists", "0011_fill_queue_places_and_contenders")]

    operations = [
        migrations.RemoveField("runningorder", "matches"),
        migrations.RemoveField("runningorder", "by_hand"),
        migrations.RemoveField("title", "leaders"),
        migrations.RemoveField("title", "champions"),
    ]
