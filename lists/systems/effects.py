"""Chooses the animations and sounds for a beat by comparing it with the previous beat."""

from lists.systems.beats import Beat, Blow, Moment, Pose
from lists.systems.sides import Side

BLOW_ANIMATIONS = {Blow.HIT: "struck", Blow.GLANCING: "grazed", Blow.PARRIED: "parrying"}
SOUNDS = {
    "struck": "crash",
    "grazed": "clang",
    "parrying": "clang",
    "wide": "whoosh",
    "splintering": "splinters",
    "falling": "fall",
    # The foot combat sets the remaining keys itself, as props.
    "swing": "whoosh",
    "glance": "clang",
    "block": "clang",
    "splinters": "splinters",
    "down": "fall",
}


def animations(before: Beat, beat: Beat, side: Side) -> tuple[str, ...]:
    was, now = before.looks[side], beat.looks[side]
    blow = beat.looks[side.foe].blow
    taken = BLOW_ANIMATIONS.get(blow, "") if blow is not before.looks[side.foe].blow else ""
    new_pose = now.pose if now.pose is not was.pose else None
    changes = {
        taken or "struck": bool(taken) or new_pose is Pose.REELING,
        "wide": now.blow is Blow.MISS and was.blow is not Blow.MISS,
        "splintering": now.shivered and not was.shivered,
        "falling": new_pose in (Pose.FALLEN, Pose.STUMBLED),
    }
    return tuple(word for word, applies in changes.items() if applies)


def sounds(before: Beat, beat: Beat, *, is_won: bool) -> list[str]:
    changes = {word for side in Side for word in animations(before, beat, side)}
    for was, now in zip(before.looks, beat.looks, strict=True):
        changes |= {*now.props} - {*was.props}
    names = [SOUNDS[word] for word in changes if word in SOUNDS]
    if beat is not before:
        names += ["dice"] * bool(beat.throws)
    names += ["hooves"] * (beat.moment is Moment.CHARGE and not is_won)
    return sorted({*names, *["fanfare"] * is_won})
