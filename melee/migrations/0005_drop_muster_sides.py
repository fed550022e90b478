from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("melee", "0004_fill_participants")]

    operations = [migrations.RemoveField("muster", "sides")]
