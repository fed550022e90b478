"""Turn each snapshot into a field of first-edition fighters, and real dice into keyed rolls."""

from collections.abc import Iterator
from typing import Any

from django.db import migrations

from tourney.core.migrations._rows import all_rows, log_fields
from tourney.core.models.tournament import new_marks

KEPT = (
    "id", "side", "renown", "hp", "plate", "status", "taken", "recovered", "worn", "foe", "captor",
    "wounded_by", "guards", "is_winded", "is_on_paper",
)  # fmt: skip


def fighter(old: dict[str, Any], totals: dict[str, Any]) -> dict[str, Any]:
    figures = {
        "hp": old["full_hp"],
        "attack": old["thac0"],
        "defence": old["ac"],
        "damage": old["weapon"],
        "damage_bonus": old["damage_bonus"],
        "attacks": old["attacks"],
        "absorbs": old["absorbs"],
        "plate": old["plate"] + old["worn"],
    }
    kept = {name: old[name] for name in KEPT}
    kept["most_wounds"] = old["hp"] + old["taken"] - old["recovered"] - 1
    return kept | {"figures": figures, "totals": totals.get(str(old["id"]), {})}


def field(turn: Any) -> dict[str, Any]:
    found = {
        "rules": "adnd1",
        "fighters": [fighter(old, turn.blows) for old in turn.field],
        "rounds": turn.rounds,
        "next_exchange": turn.exchanges + 1,
        "rounds_fought": turn.exchanges * turn.rounds,
        "mercy_is_spent": turn.mercy_is_spent,
    }
    if not turn.is_over:
        return found
    # The winner was proclaimed by renown alone, and stays the winner.
    blue_lead = sum(f["renown"] * (-1 if f["side"] else 1) for f in turn.field if f["captor"])
    afield = {f["side"] for f in turn.field if f["status"] == "on the field"}
    ended = "time" if len(afield) == 2 else "field"
    return found | {"ended": ended, "winner": int(blue_lead > 0) if blue_lead else None}


def places(me: dict[str, Any], fought: int) -> Iterator[tuple[int, int]]:
    """Yield the round and number of each attack that a fighter has in his next exchange."""
    for number in range(1 + me["is_winded"], 102):
        attacks = (me["figures"]["attacks"] + (fought + number) % 2) // 2
        yield from ((number, blow) for blow in range(1, attacks + 1))


def keyed(own: Any, me: dict[str, Any], fought: int) -> Iterator[tuple[int, int, str, int]]:
    """Place dice that were sent in order. The damage goes with the highest attacks."""
    blows = list(places(me, fought))
    faces = own.attack + [0] * (len(own.damage) - len(own.attack))
    hits = sorted(sorted(range(len(faces)), key=lambda n: -faces[n])[: len(own.damage)])
    yield from ((*blows[n], "attack", face) for n, face in enumerate(own.attack))
    yield from ((*blows[n], "damage", die) for n, die in zip(hits, own.damage, strict=True))


def fill_fields(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return all_rows(apps, schema_editor, model)

    def in_force_at(model: str, own: Any) -> Any:
        earlier = rows(model).filter(tournament=own.tournament_id, log_entry__lt=own.log_entry_id)
        return earlier.filter(is_active=True) if own.is_active else earlier

    turns = list(rows("melee.Turn"))
    for turn in turns:
        turn.field = field(turn)
    rows("melee.Turn").bulk_update(turns, ["field"], batch_size=100)

    for own in rows("melee.OwnDice"):
        before = in_force_at("melee.Turn", own).last().field
        knights = sorted({*in_force_at("melee.Participant", own).values_list("knight", flat=True)})
        position = knights.index(own.knight_id) + 1
        me = next((f for f in before["fighters"] if f["id"] == position), before["fighters"][0])
        for number, blow, purpose, value in keyed(own, me, before["rounds_fought"]):
            key = {"round": number, "blow": blow, "slot": 0, "purpose": purpose}
            rows("melee.MeleeRoll").create(
                exchange=own.exchange,
                striker_id=own.knight_id,
                value=value,
                **key | log_fields(own),
            )

    # An exchange that the board was showing stays held back, but is no longer animated.
    for pk, steps in rows("core.Tournament").values_list("pk", "cues"):
        for step in steps:
            if step["cue"] and step["cue"]["kind"].startswith("melee"):
                step["cue"] = None
        rows("core.Tournament").filter(pk=pk).update(cues=steps, marks=new_marks())


class Migration(migrations.Migration):
    dependencies = [("melee", "0007_moves")]

    operations = [migrations.RunPython(fill_fields)]
