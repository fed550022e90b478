"""Add the columns for a melee's moves and dice, and for the new ways to fight it."""

from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey

from tourney.core.migrations._rows import create_append_only


class Migration(migrations.Migration):
    dependencies = [("melee", "0006_messages")]

    operations = [
        migrations.RenameField("muster", "opens_mounted", "opens_with_charge"),
        migrations.AddField("muster", "is_mounted", models.BooleanField(default=False)),
        migrations.AddField(
            "muster",
            "is_score_only",
            models.BooleanField(default=False, help_text="The table fights it elsewhere."),
        ),
        migrations.AddField(
            "muster",
            "rules",
            models.CharField(max_length=32, blank=True, help_text="For a system without blows."),
        ),
        migrations.AddField(
            "muster",
            "match",
            ForeignKey(
                "lists.match",
                PROTECT,
                null=True,
                related_name="+",
                help_text="A joust that is fought on.",
            ),
        ),
        migrations.RenameField("turn", "fighters", "field"),
        migrations.AlterField(
            "turn", "field", models.JSONField(help_text="See melee.rules.field.")
        ),
        migrations.AddField(
            "turn",
            "move",
            models.JSONField(null=True, help_text="Null cannot be played again, as at the start."),
        ),
        migrations.AddField(
            "turn",
            "replaces",
            models.PositiveIntegerField(
                default=0,
                help_text="A correction takes the place of this many of the latest turns.",
            ),
        ),
        migrations.AddField(
            "turn",
            "dice",
            models.JSONField(default=list, help_text="Every die that the move used."),
        ),
        migrations.AddField(
            "turn",
            "strikes",
            models.JSONField(default=list, help_text="The last blows by or on players' knights."),
        ),
        migrations.AddField(
            "givenorder",
            "rolls_own",
            models.BooleanField(default=False, help_text="The exchange waits for his dice."),
        ),
        migrations.AlterField(
            "capture",
            "captor",
            ForeignKey("knights.character", PROTECT, null=True, related_name="+"),
        ),
        create_append_only(
            "MeleeRoll",
            exchange=models.PositiveSmallIntegerField(),
            round=models.PositiveSmallIntegerField(),
            striker=ForeignKey("knights.character", PROTECT, related_name="+"),
            blow=models.PositiveSmallIntegerField(),
            slot=models.PositiveSmallIntegerField(),
            purpose=models.CharField(max_length=32),
            value=models.JSONField(),
        ),
    ]
