from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey

from tourney.core.migrations._rows import create_append_only


class Migration(migrations.Migration):
    dependencies = [("melee", "0002_plain_names"), ("knights", "0004_character")]

    operations = [
        create_append_only(
            "Participant",
            knight=ForeignKey("knights.character", PROTECT, related_name="+"),
            side=models.PositiveSmallIntegerField(
                null=True, help_text="Null leaves the knight out."
            ),
        )
    ]
