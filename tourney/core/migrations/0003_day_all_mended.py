from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_renewable_codes"),
    ]

    operations = [
        migrations.AddField(
            model_name="day",
            name="all_mended",
            field=models.BooleanField(default=False, help_text="In the night before it."),
        ),
    ]
