"""Nights, and the closing of the lists."""

from collections.abc import Collection

from knights.actions.care import pay_the_armourer
from knights.models import Wound
from lists.actions.matches import require_free_lists
from lists.field import Field
from lists.models import Closing, Result, Roll
from lists.rebooking import rebook_after_reopening, tell_struck
from tourney.core.acts import Act, action
from tourney.core.models import Day
from tourney.core.refusals import Refused
from tourney.core.rules.schema import Word

MAX_DAYS = 999


class Healing(Word):
    CLERICS = "the host's clerics heal all"
    BOOK = "by the book"


class Mending(Word):
    EACH_PAYS = "each pays his armourer"
    HOST = "the host's armourers mend all"


@action
def end_day(act: Act, *, day: int, healing: Healing, mending: Mending = Mending.EACH_PAYS) -> None:
    """By the book only a full day of rest heals, and 1 hp at that. Players order their repairs."""
    act.require_dm()
    field = Field(act.sight)
    if day != act.sight.today.number:
        raise Refused(f"Day {day} is not today.")
    require_free_lists(field)
    if day >= MAX_DAYS:
        raise Refused(f"A tournament lasts at most {MAX_DAYS} days.")
    all_healed, all_mended = healing is Healing.CLERICS, mending is Mending.HOST
    act.record(f"Night falls on day {day}{f', and {healing}' * all_healed}.")
    fought = {knight for match in field.ridden if match.day == day for knight in match.knights}
    # A match that was called off after its first die was no rest either.
    rolled = act.sight.rows(Roll).filter(call__day=day).order_by()
    fought.update(*rolled.values_list("call__match__red", "call__match__blue").distinct())
    cures = []
    for knight in field.knights.values():
        rested = min(knight.harm.wounds, knight.id not in fought)
        hp, wear = knight.harm.wounds if all_healed else rested, knight.harm.wear * all_mended
        if hp or wear:
            cures.append(Wound(knight_id=knight.id, hp=-hp, wear=-wear))
        for rules, harm in knight.other_harms.items():
            if hp := harm.wounds if all_healed else min(harm.wounds, knight.id not in fought):
                cures.append(Wound(knight_id=knight.id, hp=-hp, rules=rules))
    act.write_all(cures)
    if not all_mended:
        pay_the_armourer(act, [knight for knight in field.knights.values() if not knight.is_player])
    act.write(Day(number=day + 1, all_healed=all_healed, all_mended=all_mended))
    if not act.sight.is_practice:
        unplaced = [k.entry for k in field.knights.values() if k.entry and k.is_unplaced]
        act.write_all(entry.restated(is_placed=True) for entry in unplaced)


@action
def close_lists(act: Act, *, confirmed: Collection[int] | None = None) -> None:
    """End the jousts, and strike out those still booked until the lists are reopened.

    `confirmed` holds the matches that the DM was warned of, and any other one stops the closing.
    """
    act.require_dm()
    field = Field(act.sight)
    if field.is_closed:
        raise Refused("The lists are closed already.")
    require_free_lists(field)
    if confirmed is not None and any(fixture.id not in confirmed for fixture in field.queue):
        raise Refused(
            "Closing would strike out a match that was booked meanwhile. "
            "Choose “Close the lists” again to see it."
        )
    act.record("The lists are closed.")
    tell_struck(act, len(field.queue))
    act.write_all(Result(match_id=fixture.id) for fixture in field.queue)
    act.write(Closing(is_closed=True))


@action
def reopen_lists(act: Act) -> None:
    act.require_dm()
    field = Field(act.sight)
    if not (field.closing and field.is_closed):
        raise Refused("The lists are open.")
    require_free_lists(field)
    act.record("The lists are opened again.")
    act.write(Closing(is_closed=False))
    rebook_after_reopening(act, field.closing)
