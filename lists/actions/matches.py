"""Calling a match to the lists, and ending it."""

from knights.cards import cards
from knights.models import Wound
from lists.actions.order import waiting
from lists.field import Field
from lists.models import Call, Result
from lists.riding import Riding, store_rider
from lists.rules.beats import Tally
from lists.rules.bout import announce
from lists.rules.combat import Outcome, Reason
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.prompts import Side
from tourney.core.steering import follow_again


@action
def call_match(act: Act, *, match: int) -> None:
    act.require_dm()
    field = Field(act.sight)
    fixture = waiting(field, match)
    if field.in_hand:
        raise Refused("{} and {} hold the lists.".format(*field.riders(field.in_hand)))
    if reason := field.why_not_call(fixture):
        raise Refused(reason)
    riders = field.riders(fixture)
    act.record("{} and {} are called to the lists.".format(*riders))
    act.write(
        Call(
            match_id=match,
            day=act.sight.today.number,
            rules=act.sight.proclamation.rules,
            options=act.sight.proclamation.options,
            riders=[store_rider(knight, fixture.lances) for knight in riders],
        )
    )
    follow_again(act)


@action
def declare_result(act: Act, *, match: int, winner: Side | None) -> None:
    """With no winner, both lose. The wounds taken so far stand."""
    act.require_dm()
    riding = in_hand(act, match)
    outcome = Outcome(winner, Reason.DECLARED)
    act.record(announce(outcome, names_in(act, riding)))
    end_match(act, riding, outcome, riding.tallies, len(riding.passes))


@action
def call_off(act: Act, *, match: int) -> None:
    """Neither a win nor a loss, and both get their slot back. The wounds taken so far stand."""
    act.require_dm()
    riding = in_hand(act, match)
    act.record("The judges call off {} against {}.".format(*names_in(act, riding)))
    end_match(act, riding, None, riding.tallies, len(riding.passes))


def in_hand(act: Act, match: int) -> Riding:
    riding = Riding.of(act.sight, match)
    if not riding:
        raise Refused("That match is not in the lists.")
    if riding.result:
        raise Refused("Too late: that match is over.")
    return riding


def names_in(act: Act, riding: Riding) -> list[str]:
    found = cards(act.sight, riding.knights)
    return [found[knight].name for knight in riding.knights]


def end_match(
    act: Act, riding: Riding, outcome: Outcome | None, tallies: list[Tally], passes: int
) -> None:
    winner, reason = (outcome.winner, outcome.reason) if outcome else (None, "")
    act.write(Result(match=riding.match, winner=winner, reason=reason, passes=passes))
    tolls = [riding.bout.system.toll(tally, riding.bout.options) for tally in tallies]
    act.write_all(
        Wound(knight_id=knight, hp=toll.wounds, wear=toll.wear)
        for knight, toll in zip(riding.knights, tolls, strict=True)
        if toll
    )
