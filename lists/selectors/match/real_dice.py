"""Show a player's real die as it fell, though a hidden bonus changed what the rules were given."""

from typing import Any

from lists.models import MatchAttempt, Roll
from lists.systems.sides import Side
from tourney.engine.prompts import Value


def original_faces(
    attempt: MatchAttempt, number: int, sides: list[Side]
) -> dict[tuple[Side, str], Value]:
    """Return the face of each real die in one pass that a hidden bonus changed."""
    rolls = Roll.objects.filter(
        attempt=attempt, number=number, side__in=sides, source=Roll.Source.TABLE
    )
    bent = rolls.exclude(face=None).values_list("side", "purpose", "face")
    return {(Side(side), purpose): face for side, purpose, face in bent}


def restore_face(die: Any, face: Value) -> dict[str, Any]:
    """Return the changes that put the real face back on a `Throw` or a `PublicDie`.

    The number needed never moves. It is left out if the verdict would contradict it.
    """
    faces = tuple(face) if die.faces else ()
    value = face if not faces else sum(faces) if die.value == sum(die.faces) else max(faces)
    changes = {"value": value, "faces": faces}
    if die.verdict and die.target is not None:
        real, bent = (n <= die.target if die.under else n >= die.target for n in (value, die.value))
        changes["target"] = die.target if real == bent else None
    return changes
