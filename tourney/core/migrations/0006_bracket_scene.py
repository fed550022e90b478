from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_drop_options"),
    ]

    operations = [
        migrations.AlterField(
            model_name="projector",
            name="scene",
            field=models.CharField(
                blank=True,
                choices=[
                    ("follow", "Follow the event"),
                    ("gate", "Join code"),
                    ("parade", "Parade of arms"),
                    ("standings", "Standings"),
                    ("bracket", "Bracket"),
                    ("order", "Running order"),
                    ("stands", "The stands"),
                    ("curtain", "Curtain"),
                ],
                help_text="If blank, the tournament's scene.",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="scene",
            field=models.CharField(
                choices=[
                    ("follow", "Follow the event"),
                    ("gate", "Join code"),
                    ("parade", "Parade of arms"),
                    ("standings", "Standings"),
                    ("bracket", "Bracket"),
                    ("order", "Running order"),
                    ("stands", "The stands"),
                    ("curtain", "Curtain"),
                ],
                default="follow",
                max_length=16,
            ),
        ),
    ]
