"""Who may ride, and against whom. Each `why_` gives the reason against it, or nothing."""

from knights.cards import Card
from knights.models import Kit
from lists.challenges import Touch
from lists.events import has_a_side_event
from lists.field import Field, Kind
from lists.fixtures import Fixture
from lists.terms import lance_custom


def _why_apart(field: Field, knight: Card, foe: Card) -> str:
    if field.customs.lists == 1:
        return ""
    his, theirs = field.list_of(knight), field.list_of(foe)
    is_apart = his and theirs and his != theirs
    return f"{knight} is booked on list {his}, and {foe} on list {theirs}." if is_apart else ""


def slots_left(field: Field, knight: Card, beside: bool = False) -> int | None:
    """How many more matches he may book today; `None` where there is no cap.

    The side event has the same cap a day, and counts its own matches.
    """
    today = field.sight.today.number
    mine = field.matches(knight, beside)
    todays = [m for m in mine if m.day == today and m.kind != Kind.DECIDER]
    caps = [(field.customs.matches_a_day, len(todays))]
    if not (field.sight.is_practice or beside):
        caps.append((field.customs.matches_in_all, len(field.jousts(knight))))
    return min((max(0, cap - used) for cap, used in caps if cap), default=None)


def why_unfit(knight: Card) -> str:
    """Why he cannot take the field, or nothing."""
    if not knight.is_entered:
        return f"{knight} is {knight.status or 'not entered'}."
    if knight.hp <= 0:
        return f"{knight} is too badly hurt to ride."
    if knight.kit == Kit.State.FORFEITED:
        return f"{knight} has no arms or horse, and must redeem, borrow or buy."
    return ""


def why_not_enter(field: Field, knight: Card, beside: bool = False) -> str:
    """The same, with what the rules ask of one who enters a match."""
    return why_unfit(knight) or field.event(beside).why_not_enter(knight)


def is_resting(field: Field, knight: Card) -> bool:
    """A non-player knight retires when he is badly hurt."""
    return not knight.is_played and knight.health <= field.customs.retire_at


def why_unavailable(field: Field, knight: Card, beside: bool = False) -> str:
    """Why he cannot book another match, or nothing."""
    if field.is_closed:
        return "The lists are closed."
    if beside and not has_a_side_event(field.sight):
        return f"This tournament holds no {field.event(beside).system.event}."
    if reason := why_not_enter(field, knight, beside):
        return reason
    if slots_left(field, knight, beside) == 0:
        if beside:
            return f"{knight} has no {field.event(beside).system.event} left today."
        in_all = len(field.jousts(knight)) >= (field.customs.matches_in_all or float("inf"))
        return f"{knight} has no match left {'in this tournament' if in_all else 'today'}."
    return ""


def why_not_meet(field: Field, knight: Card, foe: Card, beside: bool = False) -> str:
    """Why not even the DM's leave would make this match, or nothing."""
    if knight.id == foe.id:
        return "A knight cannot ride against himself."
    reason = why_unavailable(field, knight, beside) or why_unavailable(field, foe, beside)
    if reason or beside:
        return reason or _why_apart(field, knight, foe)
    if field.kind_for(knight) != field.kind_for(foe):
        return "A knight of renown rides no heat against an unknown."
    any_class = field.customs.one_off or field.sight.is_practice
    if knight.jousting_class is not foe.jousting_class and not any_class:
        return f"{foe} rides as {foe.jousting_class}, and {knight} as {knight.jousting_class}."
    return _why_apart(field, knight, foe)


def why_not_challenge(
    field: Field, knight: Card, foe: Card, beside: bool = False, *, with_leave: bool = False
) -> str:
    if reason := why_not_meet(field, knight, foe, beside):
        return reason
    is_practice = field.kind_for(knight, beside) == Kind.PRACTICE and not field.customs.one_off
    is_equal = knight.jousting_class is foe.jousting_class
    if is_practice and not (is_equal or foe.is_played or with_leave):
        return f"{foe} practises only with equals and friends. Ask the DM."
    if field.open_touch(knight, foe, beside):
        return f"{foe} has yet to answer the last challenge."
    if field.have_a_match(knight, foe, beside):
        return f"{knight} and {foe} have a match to ride already."
    is_rematch = field.meetings(knight, foe) and not (with_leave or beside or field.customs.one_off)
    if is_rematch and not field.open_touch(foe, knight) and fresh_foes(field, knight):
        return "A rematch needs the DM's leave while a fresh opponent remains."
    return ""


def why_lapses(field: Field, touch: Touch) -> str:
    """Say why this challenge could not be accepted now, or nothing."""
    knight, foe = field.knights[touch.challenger], field.knights[touch.foe]
    if reason := why_not_meet(field, knight, foe, touch.is_beside):
        return reason
    if not touch.is_beside and touch.lances not in lance_custom(field.sight).heads:
        return f"The tournament is no longer ridden with {touch.lances} lances."
    if field.have_a_match(knight, foe, touch.is_beside):
        return "They have a match to ride already."
    return ""


def fresh_foes(field: Field, knight: Card) -> list[Card]:
    return [
        foe
        for foe in field.knights.values()
        if not why_not_meet(field, knight, foe)
        and not field.meetings(knight, foe)
        and not is_resting(field, foe)
    ]


def why_not_call(field: Field, fixture: Fixture) -> str:
    red, blue = field.riders(fixture)
    for knight in (red, blue) if field.customs.lists > 1 else ():
        # Only a correction can do this, by opening an old match again.
        for match in field.matches(knight):
            if match.is_in_hand and match.list_number != fixture.list_number:
                return f"{knight} is riding on list {match.list_number}."
    if not fixture.is_charged or fixture.call:
        return why_unfit(red) or why_unfit(blue)
    beside = fixture.is_beside
    return why_not_enter(field, red, beside) or why_not_enter(field, blue, beside)
