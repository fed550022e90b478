from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey

KIND = models.CharField(max_length=48, help_text="Such as champion-1, melee or crown.")
NAMED_BY = ForeignKey(
    "knights.character", PROTECT, null=True, related_name="+", help_text="Who bestows a crown."
)
TO = models.CharField(max_length=100, blank=True, help_text="A recipient who is no knight.")


class Migration(migrations.Migration):
    dependencies = [
        ("prizes", "0003_wagers_by_characters"),
        ("knights", "0004_character"),
        ("lists", "0003_plain_names"),
        ("melee", "0002_plain_names"),
    ]

    operations = [
        migrations.AddField(
            "claim", "match", ForeignKey("lists.match", PROTECT, null=True, related_name="+")
        ),
        migrations.AddField(
            "claim", "capture", ForeignKey("melee.capture", PROTECT, null=True, related_name="+")
        ),
        migrations.RenameField("award", "slot", "kind"),
        migrations.AlterField("award", "kind", KIND),
        migrations.AddField("award", "named_by", NAMED_BY),
        migrations.RenameField("announcement", "key", "kind"),
        migrations.AlterField("announcement", "kind", KIND),
        migrations.AlterField("announcement", "named_by", NAMED_BY),
        migrations.AlterField("announcement", "to", TO),
    ]
