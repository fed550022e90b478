"""Turn the sentences in stored beats and melee events into literal messages."""

from typing import Any

from django.db import migrations

from tourney.core.migrations._rows import all_rows
from tourney.core.models.tournament import new_marks

# The board tells the beat that opens a match from the others by its key.
OPENINGS = {
    "{red} and {blue} take their ends of the lists.": "joust.ready",
    "{red} and {blue} come into the ring on foot.": "foot.ready",
}


def pop_message(stored: dict[str, Any]) -> dict[str, Any]:
    words = stored.pop("words")
    if words in OPENINGS:
        return {"key": OPENINGS[words], "values": {}}
    return {"key": "literal", "values": {"text": words}}


def store_messages(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return all_rows(apps, schema_editor, model)

    passes = list(rows("lists.Pass").only("beats"))
    for beat in (beat for one in passes for beat in one.beats):
        beat["messages"] = [pop_message(beat)]
    rows("lists.Pass").bulk_update(passes, ["beats"], batch_size=100)

    turns = list(rows("melee.Turn").only("events"))
    for event in (event for turn in turns for event in turn.events):
        event["message"] = pop_message(event)
    rows("melee.Turn").bulk_update(turns, ["events"], batch_size=100)

    for pk, steps in rows("core.Tournament").values_list("pk", "cues"):
        for cue in (step["cue"] or {} for step in steps):
            if beat := cue.get("beat"):
                beat["messages"] = [pop_message(beat)]
            if event := cue.get("event"):
                event["message"] = pop_message(event)
        rows("core.Tournament").filter(pk=pk).update(cues=steps, marks=new_marks())


class Migration(migrations.Migration):
    dependencies = [("melee", "0005_drop_muster_sides"), ("lists", "0003_plain_names")]

    operations = [migrations.RunPython(store_messages)]
