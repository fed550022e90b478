from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("knights", "0003_plain_names"),
        ("lists", "0003_plain_names"),
        ("melee", "0002_plain_names"),
        ("prizes", "0002_plain_names"),
        ("crowd", "0002_plain_names"),
    ]

    operations = [migrations.RenameModel("Knight", "Character")]
