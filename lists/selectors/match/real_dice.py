"""Show a player's real die as it fell, though a hidden bonus changed what the rules were given."""

from typing import Any

from lists.models import Roll
from lists.selectors.match.replay import MatchReplay
from lists.systems.sides import Side
from tourney.engine.dice import LOWEST
from tourney.engine.prompts import Value


def original_faces(
    replay: MatchReplay, number: int, sides: list[Side]
) -> dict[tuple[Side, str], Value]:
    """Return the face of each real die in one pass that a hidden bonus changed."""
    rolls = Roll.objects.filter(attempt=replay.attempt, number=number, source=Roll.Source.TABLE)
    bent = rolls.filter(slot__in=[replay.slots[side] for side in sides]).exclude(face=None)
    # The board shows a die before the rest of its log entry, and must not show it bent meanwhile.
    shown = replay.scope.within(bent, being_shown=True).values_list("slot", "purpose", "face")
    return {(replay.side_of(slot), purpose): face for slot, purpose, face in shown}


def restore_face(die: Any, face: Value) -> dict[str, Any]:
    """Return the changes that put the real face back on a `Throw` or a `PublicDie`.

    The number needed never moves. It is left out if the verdict would contradict it.
    """
    # Any further dice come last, and are never bent.
    numbers = face if isinstance(face, list) else [face]
    faces = tuple(numbers[: len(die.faces)])
    keep = min if die.dice.endswith(LOWEST) else max
    value = sum(faces) if faces and die.value == sum(die.faces) else keep(faces or numbers[:1])
    changes = {"value": value, "faces": faces, "total": None}
    if die.verdict and die.target is not None:
        real, bent = (n <= die.target if die.under else n >= die.target for n in (value, die.value))
        changes["target"] = die.target if real == bent else None
    return changes
