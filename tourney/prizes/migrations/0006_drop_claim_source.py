from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("prizes", "0005_fill_foreign_keys")]

    operations = [migrations.RemoveField("claim", "source")]
