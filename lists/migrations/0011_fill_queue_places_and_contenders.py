from typing import Any

from django.db import migrations

from tourney.core.migrations._rows import all_rows, log_fields


def fill(apps: Any, schema_editor: Any) -> None:
    places = all_rows(apps, schema_editor, "lists.QueuePlace")
    for order in all_rows(apps, schema_editor, "lists.RunningOrder"):
        drawn = set(order.matches) - set(order.by_hand)
        places.bulk_create(
            places.model(order=order, match_id=match, is_drawn=match in drawn, **log_fields(order))
            for match in order.matches
        )
    contenders = all_rows(apps, schema_editor, "lists.Contender")
    contenders.bulk_create(
        contenders.model(
            title=title,
            knight_id=knight,
            is_leader=knight in title.leaders,
            is_champion=knight in title.champions,
            **log_fields(title),
        )
        for title in all_rows(apps, schema_editor, "lists.Title")
        for knight in sorted({*title.leaders, *title.champions})
    )


class Migration(migrations.Migration):
    dependencies = [("lists", "0010_queue_places_and_contenders")]

    operations = [migrations.RunPython(fill)]
