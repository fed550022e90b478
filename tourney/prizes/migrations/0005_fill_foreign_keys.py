from typing import Any

from django.db import migrations

from tourney.core.migrations._rows import all_rows


def split_slot(slot: str) -> dict[str, Any]:
    is_crown = slot.startswith("crown-")
    return {"kind": "crown", "named_by": int(slot[6:])} if is_crown else {"kind": slot}


def fill_foreign_keys(apps: Any, schema_editor: Any) -> None:
    """Move the ids out of such texts as `match-12`, `crown-7` and `melee-3`."""
    claims = all_rows(apps, schema_editor, "prizes.Claim")
    for pk, source in list(claims.values_list("pk", "source")):
        field, _, key = source.partition("-")
        if field in ("match", "capture"):
            claims.filter(pk=pk).update(**{field: int(key)})
    awards = all_rows(apps, schema_editor, "prizes.Award")
    for pk, slot in list(awards.values_list("pk", "kind")):
        awards.filter(pk=pk).update(**split_slot(slot))
    announcements = all_rows(apps, schema_editor, "prizes.Announcement")
    for pk, key in list(announcements.values_list("pk", "kind")):
        slot, _, knight = key.rpartition("-")
        announcements.filter(pk=pk).update(knight=int(knight) or None, **split_slot(slot))


class Migration(migrations.Migration):
    dependencies = [("prizes", "0004_foreign_keys")]

    operations = [migrations.RunPython(fill_foreign_keys)]
