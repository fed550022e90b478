from typing import Any

from django.db import migrations

from tourney.core.migrations._rows import all_rows, log_fields


def fill_participants(apps: Any, schema_editor: Any) -> None:
    """Give every muster a row for each knight of any, so that no undo can shift a position."""
    musters = list(all_rows(apps, schema_editor, "melee.Muster"))
    participants = all_rows(apps, schema_editor, "melee.Participant")
    knights: dict[int, set[int]] = {}
    for muster in musters:
        knights.setdefault(muster.tournament_id, set()).update(*muster.sides)
    for muster in musters:
        sides = {knight: side for side, members in enumerate(muster.sides) for knight in members}
        participants.bulk_create(
            participants.model(knight_id=knight, side=sides.get(knight), **log_fields(muster))
            for knight in [*sides, *sorted(knights[muster.tournament_id] - sides.keys())]
        )
    for turn in all_rows(apps, schema_editor, "melee.Turn"):
        positions = {k: n for n, k in enumerate(sorted(knights[turn.tournament_id]), start=1)}
        for item in [*turn.fighters, *turn.events]:
            for key in item.keys() & {"id", "foe", "captor", "knight", "other"}:
                item[key] = item[key] and positions[item[key]]
        for fighter in turn.fighters:
            fighter["wounded_by"] = [positions[knight] for knight in fighter["wounded_by"]]
        turn.blows = {str(positions[int(knight)]): blows for knight, blows in turn.blows.items()}
        turn.save()


class Migration(migrations.Migration):
    dependencies = [("melee", "0003_participant")]

    operations = [migrations.RunPython(fill_participants)]
