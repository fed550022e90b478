"""What must follow in the lists from a deed done anywhere, in the same transaction."""

from typing import Any

from django.dispatch import receiver

from knights.actions.entry import entry_requested
from knights.models import Entry, Kit, KnightRevision, Wound
from knights.rules.classes import JoustingClass
from lists import eligibility
from lists.actions.challenges import free_challengers
from lists.actions.matches import new_call
from lists.events import has_a_side_event
from lists.field import Field, Kind
from lists.fixtures import Fixture
from lists.models import Call, Closing, Pass, Result, Roll, SideOptions
from lists.posting import post_new_matches
from lists.rebooking import tell_struck
from lists.riding import Riding
from lists.titles import State, contests
from tourney.core.acts import Act, deed_done
from tourney.core.models import Day, Proclamation
from tourney.core.refusals import Refused
from tourney.core.sight import Sight

RIDDEN_UNDER = (Entry, Kit, KnightRevision, Proclamation, SideOptions, Wound)


@receiver(entry_requested)
def end_entry_when_the_lists_close(sight: Sight, **_: Any) -> str:
    if not Field(sight).is_closed:
        return ""
    return (
        "The lists are closed, so nobody can enter the jousts. "
        "Reopen them, or tick “Comes only for the melee” on the knight's sheet."
    )


@receiver(deed_done)
def keep_the_card_rideable(act: Act, **_: Any) -> None:
    if all(isinstance(row, Roll | Pass) for row in act.written):
        return
    if act.customs.practice_days and act.wrote(Result):
        _place_after_heats(act, Field(act.sight))
    field = post_new_matches(act, Field(act.sight))
    if (
        any(isinstance(row, Entry | Closing | Proclamation | Day) for row in act.written)
        or field.is_closed
    ):
        _require_riders_entered(act, field)
        if struck := act.write_all(Result(match_id=fixture.id) for fixture in _moot(field)):
            tell_struck(act, len(struck))
            field = Field(act.sight)
    free_challengers(act, field)
    if not act.wrote(Call) and any(isinstance(row, RIDDEN_UNDER) for row in act.written):
        for number in field.lists:
            _keep_the_riders_true(act, field.on(number))


def _keep_the_riders_true(act: Act, field: Field) -> None:
    """Until its first die, a match takes up any change to its riders or its rules."""
    if not field.in_hand or not (riding := Riding.of(act.sight, field.in_hand.id)):
        return
    riders = field.riders(field.in_hand)
    if not riding.rolls and not riding.results:
        if reason := eligibility.why_not_call(field, field.in_hand):
            raise Refused(f"{reason} Call the match off first.")
        call = new_call(act, field.event(field.in_hand.is_beside), field.in_hand, riders)
        if (call.riders, call.options) != (riding.call.riders, riding.call.options):
            act.write(call)
    elif not act.wrote(Result) and any(w.knight_id in riding.knights for w in act.wrote(Wound)):
        raise Refused("That knight is in the lists. Wounds can be changed after the match.")


def _place_after_heats(act: Act, field: Field) -> None:
    """Each takes the class of his level, but an upset moves both one class towards the other."""
    ended = {result.match_id for result in act.wrote(Result)}
    classes, placed = list(JoustingClass), {}
    for heat in field.ridden:
        if heat.id in ended and heat.kind == Kind.HEAT:
            loser, winner = sorted(field.riders(heat), key=lambda knight: knight.id == heat.winner)
            low, high = (JoustingClass.for_level(knight.level).order for knight in (winner, loser))
            upset = bool(heat.winner) and low < high
            for knight, order in ((winner, low + upset), (loser, high - upset)):
                # Once he has jousted in a class, not even a corrected heat takes him out of it.
                if knight.entry and not any(joust.call for joust in field.jousts(knight)):
                    entry = knight.entry.restated(jousting_class=classes[order], is_placed=True)
                    placed[knight.id] = entry
    act.write_all(placed.values())


def _require_riders_entered(act: Act, field: Field) -> None:
    gone = {e.knight_id for e in act.wrote(Entry) if e.status != Entry.Status.ENTERED}
    unfinished = [fixture for fixture in field.fixtures if fixture.is_in_hand]
    if any(gone & set(fixture.knights) for fixture in unfinished):
        raise Refused("That knight is in the lists. End the match or call it off first.")


def _moot(field: Field) -> list[Fixture]:
    """Booked matches of a knight who has gone or changed class, and deciders of a tie that has."""
    if not field.queue:
        return []
    ties = {
        knight.id: contest
        for contest in (contests(field).values() if field.is_closed else ())
        if contest.state is not State.DECIDED
        for knight in contest.level
    }

    def stands(fixture: Fixture) -> bool:
        red, blue = field.riders(fixture)
        if not (red.is_entered and blue.is_entered):
            return False
        if fixture.is_beside:
            return has_a_side_event(field.sight)
        if fixture.kind == Kind.DECIDER:
            tie = ties.get(red.id)
            return tie is not None and tie is ties.get(blue.id) and tie.cycle in (0, fixture.cycle)
        if (fixture.kind == Kind.JOUST) == field.sight.is_practice:
            return False
        any_class = field.customs.one_off or field.sight.is_practice
        return any_class or red.jousting_class is blue.jousting_class

    return [fixture for fixture in field.queue if not stands(fixture)]
