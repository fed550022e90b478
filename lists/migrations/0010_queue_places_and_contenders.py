from django.db import migrations, models
from django.db.models import PROTECT, ForeignKey

from tourney.core.migrations._rows import create_append_only


class Migration(migrations.Migration):
    dependencies = [("lists", "0009_require_contests")]

    operations = [
        create_append_only(
            "QueuePlace",
            order=ForeignKey("lists.runningorder", PROTECT, related_name="+"),
            match=ForeignKey("lists.match", PROTECT, related_name="+"),
            before=ForeignKey(
                "lists.match",
                PROTECT,
                related_name="+",
                null=True,
                help_text="Null puts the match last.",
            ),
            is_drawn=models.BooleanField(default=False, help_text="The place was nobody's choice."),
        ),
        create_append_only(
            "Contender",
            title=ForeignKey("lists.title", PROTECT, related_name="+"),
            knight=ForeignKey("knights.character", PROTECT, related_name="+"),
            is_leader=models.BooleanField(),
            is_champion=models.BooleanField(),
        ),
    ]
