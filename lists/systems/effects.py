"""What is new in a beat: the flourishes that last only as long as it does, and its sounds."""

from lists.systems.beats import Beat, Blow, Moment, Pose
from tourney.engine.prompts import Side

TAKEN = {Blow.HIT: "struck", Blow.GLANCING: "grazed", Blow.PARRIED: "parrying"}
SOUNDS = {
    "struck": "crash",
    "grazed": "clang",
    "parrying": "clang",
    "wide": "whoosh",
    "splintering": "splinters",
    "falling": "fall",
    # On foot, the rules give these words themselves.
    "swing": "whoosh",
    "glance": "clang",
    "block": "clang",
    "splinters": "splinters",
    "down": "fall",
}


def flourishes(before: Beat, beat: Beat, side: Side) -> tuple[str, ...]:
    """Words for the picture, of what has befallen this rider since the beat before."""
    was, now = before.looks[side], beat.looks[side]
    blow = beat.looks[side.foe].blow
    taken = TAKEN.get(blow, "") if blow is not before.looks[side.foe].blow else ""
    new_pose = now.pose if now.pose is not was.pose else None
    news = {
        taken or "struck": bool(taken) or new_pose is Pose.REELING,
        "wide": now.blow is Blow.MISS and was.blow is not Blow.MISS,
        "splintering": now.shivered and not was.shivered,
        "falling": new_pose in (Pose.FALLEN, Pose.STUMBLED),
    }
    return tuple(word for word, is_so in news.items() if is_so)


def sounds(before: Beat, beat: Beat, *, is_won: bool) -> list[str]:
    news = {word for side in Side for word in flourishes(before, beat, side)}
    for was, now in zip(before.looks, beat.looks, strict=True):
        news |= {*now.props} - {*was.props}
    heard = [SOUNDS[word] for word in news if word in SOUNDS]
    if beat is not before:
        heard += ["dice"] * bool(beat.throws)
    heard += ["hooves"] * (beat.moment is Moment.CHARGE and not is_won)
    return sorted({*heard, *["fanfare"] * is_won})
