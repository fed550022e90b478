"""The console's one plain answer to "what now?"."""

from dataclasses import dataclass
from typing import Literal

from django.urls import reverse

from knights.actions.entry import admissible
from lists.card_filling import wanting
from lists.field import Field
from lists.riding import Riding


@dataclass(frozen=True)
class Step:
    label: str
    why: str
    how: Literal["post", "dialog", "link"]
    address: str


def next_step(field: Field, riding: Riding | None) -> Step:
    def at(name: str, *ids: object) -> str:
        return reverse(f"console:{name}", args=[field.sight.tournament.pk, *ids])

    if riding:
        label = "Roll the rest of the pass" if riding.dice else f"Ride pass {riding.number}"
        why = "With the app's dice. Or type real ones below, or let the riders roll."
        return Step(label, why, "post", at("ride", riding.match.pk, riding.number))
    for fixture in field.queue:
        if not field.why_not_call(fixture):
            why = "{} against {}, with {} lances.".format(*field.riders(fixture), fixture.lances)
            return Step("Call the next match", why, "post", at("call", fixture.id))
    if waiting := admissible(field.knights, field.customs):
        who = f"{waiting[0]} waits" if len(waiting) == 1 else f"{len(waiting)} knights wait"
        return Step("Admit and take the fees", f"{who} at the gate.", "post", at("admit_everyone"))
    if sum(knight.is_entered for knight in field.knights.values()) < 2:
        if len(field.knights) < 2:
            return Step("Add a knight", "It takes two to joust.", "link", at("new_knight"))
        return Step("Rule on the entries", "Fewer than two are entered.", "link", at("knights"))
    for touch in field.open_touches:
        challenger, foe = field.knights[touch.challenger], field.knights[touch.foe]
        why = f"{challenger} has challenged {foe}, and waits for an answer."
        return Step("Accept the challenge", why, "post", at("accept", touch.id))
    if wanting(field):
        if field.customs.one_off:
            return Step("Ride again", "Or leave it there: all is saved.", "dialog", at("pair"))
        why = "Pairs all who have matches left. Or let the players touch shields first."
        return Step("Fill the card", why, "post", at("fill_card"))
    day = field.sight.today.number
    if not any(fixture.day == day for fixture in field.fixtures) and not _anyone_hurt(field):
        why = "No two knights of one class have a match left to ride."
        return Step("Add a knight", why, "link", at("new_knight"))
    why = "No two knights of one class are fit and have a match left today."
    return Step(f"End day {day}", why, "dialog", at("end_day", day))


def _anyone_hurt(field: Field) -> bool:
    return any(knight.harm.wounds > 0 for knight in field.knights.values())
