"""Ending a day."""

from knights.models import Wound
from lists.field import Field
from tourney.core.acts import Act, action
from tourney.core.models import Day
from tourney.core.refusals import Refused
from tourney.core.rules.schema import Word

MAX_DAYS = 999


class Healing(Word):
    CLERICS = "the host's clerics heal all"
    BOOK = "by the book"


@action
def end_day(act: Act, *, day: int, healing: Healing) -> None:
    """Booked matches carry over. By the book, only a full day of rest heals, and 1 hp at that."""
    act.require_dm()
    field = Field(act.sight)
    if day != act.sight.today.number:
        raise Refused(f"Day {day} is not today.")
    if field.in_hand:
        raise Refused("A match is still in the lists.")
    if day >= MAX_DAYS:
        raise Refused(f"A tournament lasts at most {MAX_DAYS} days.")
    healed = " The host's clerics heal every wound." if healing is Healing.CLERICS else ""
    act.record(f"Night falls on day {day}.{healed}")
    fought = {knight for joust in field.ridden if joust.day == day for knight in joust.knights}
    act.write_all(
        Wound(knight_id=knight.id, hp=-knight.harm.wounds if healed else -1)
        for knight in field.knights.values()
        if knight.harm.wounds > 0 and (healed or knight.id not in fought)
    )
    act.write(Day(number=day + 1))
