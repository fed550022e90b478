from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_slots(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("lists", model)._base_manager.using(schema_editor.connection.alias)

    def slot(match: str = "match", outer: str = "match") -> Subquery:
        found = rows("Slot").filter(position=OuterRef("side"), **{match: OuterRef(outer)})
        return Subquery(found.values("pk"))

    stamp = ("tournament_id", "log_entry_id", "is_active")
    slots = rows("Slot")
    slots.bulk_create(
        slots.model(
            match_id=match.pk,
            position=position,
            knight_id=knight,
            **{name: getattr(match, name) for name in stamp},
        )
        for match in rows("Match")
        for position, knight in enumerate([match.red_id, match.blue_id])
    )
    rows("Result").update(winner=slot())
    rows("Roll").update(slot=slot("match__attempts", "attempt"))
    rows("ToyleStrike").update(slot=slot())


class Migration(migrations.Migration):
    dependencies = [("lists", "0004_slots")]

    operations = [migrations.RunPython(fill_slots)]
