from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill_slots(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("lists", model)._base_manager.using(schema_editor.connection.alias)

    def slot(match: str = "match", outer: str = "match") -> Subquery:
        found = rows("Slot").filter(position=OuterRef("side"), **{match: OuterRef(outer)})
        return Subquery(found.values("pk"))

    def made_from(row: Any, model: str, **fields: Any) -> Any:
        stamp = {
            name: getattr(row, name) for name in ("tournament_id", "log_entry_id", "is_active")
        }
        return apps.get_model("lists", model)(**stamp, **fields)

    def modifier(row: Any, old: Any, **fields: Any) -> Any:
        return made_from(row, "Modifier", slot_id=old.slot_id, purpose=old.purpose, **fields)

    rows("Slot").bulk_create(
        made_from(match, "Slot", match_id=match.pk, position=position, knight_id=knight)
        for match in rows("Match")
        for position, knight in enumerate([match.red_id, match.blue_id])
    )
    bonuses = {
        old.pk: modifier(
            old,
            old,
            name=old.name,
            amount=old.amount,
            life="roll" if old.last_pass else "match",
            first_pass=old.first_pass,
            is_secret=old.is_hidden,
            bends_real_dice=old.bends_real_dice,
        )
        for old in rows("RollBonus").annotate(slot_id=slot())
    }
    rows("Modifier").bulk_create(bonuses.values())
    rows("Modifier").bulk_create(
        modifier(
            old, bonuses[old.bonus_id], amount=old.amount or None, corrects=bonuses[old.bonus_id]
        )
        for old in rows("BonusRevision")
    )
    rows("Modifier").bulk_create(
        modifier(old, old, effect="set", amount=old.value, is_secret=True)
        for old in rows("SetDie").annotate(slot_id=slot())
    )
    rows("Result").update(winner=slot())
    rows("Roll").update(slot=slot("match__attempts", "attempt"))
    rows("ToyleStrike").update(slot=slot())


class Migration(migrations.Migration):
    dependencies = [("lists", "0004_slots")]

    operations = [migrations.RunPython(fill_slots)]
