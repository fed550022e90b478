from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0006_bracket_scene"),
    ]

    operations = [
        migrations.AddField(
            model_name="settingsrevision",
            name="house_rule",
            field=models.JSONField(help_text="The whole rule, if the rules are data.", null=True),
        ),
    ]
