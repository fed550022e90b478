"""Calling a match to the lists, and ending it."""

from dataclasses import asdict

from knights.cards import Card, cards
from knights.models import Wound
from knights.rules.sheet import Harm
from lists.actions.order import waiting
from lists.field import Field, Kind
from lists.fixtures import Fixture
from lists.models import Call, Result
from lists.riding import Riding, store_rider
from lists.rules.beats import Tally
from lists.rules.combat import Outcome
from lists.terms import rules_in_force
from tourney.core.acts import Act, action
from tourney.core.models import Day
from tourney.core.refusals import Refused
from tourney.core.steering import follow_again


@action
def call_match(act: Act, *, match: int) -> None:
    act.require_dm()
    field = Field(act.sight)
    fixture = waiting(field, match)
    require_free_lists(field)
    if reason := field.why_not_call(fixture):
        raise Refused(reason)
    riders = field.riders(fixture)
    act.record("{} and {} are called to the lists.".format(*riders))
    act.write(new_call(act, fixture, riders))
    follow_again(act)


@action
def call_off(act: Act, *, match: int) -> None:
    """Neither a win nor a loss, and both get their slot back. The wounds taken so far stand."""
    act.require_dm()
    riding = in_hand(act, match)
    act.record("The judges call off {} against {}.".format(*names_in(act, riding)))
    end_match(act, riding, None, riding.tallies, len(riding.passes))


def require_free_lists(field: Field) -> None:
    if field.in_hand:
        raise Refused("{} and {} hold the lists.".format(*field.riders(field.in_hand)))


def new_call(act: Act, fixture: Fixture, riders: list[Card]) -> Call:
    system, options = rules_in_force(act.sight)
    if fixture.kind == Kind.PRACTICE:
        options = system.in_practice(options)
    return Call(
        match_id=fixture.id,
        day=act.sight.today.number,
        rules=system.key,
        options=options.stored(),
        riders=[
            store_rider(knight.sheet_in_use(act.customs).armed_with(fixture.lances), knight.harm)
            for knight in riders
        ],
    )


def new_result(call: Call, outcome: Outcome | None, passes: int, tolls: list[Harm]) -> Result:
    return Result(
        match_id=call.match_id,
        call=call,
        winner=outcome.winner if outcome else None,
        reason=outcome.reason if outcome else "",
        passes=passes,
        tolls=[asdict(toll) for toll in tolls],
    )


def in_hand(act: Act, match: int, loaded: Riding | None = None) -> Riding:
    riding = loaded or Riding.of(act.sight, match)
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
    tolls = riding.bout.standing_at(tallies).tolls
    owed = _still_owed(act, riding, tolls) if riding.results else tolls
    act.write(new_result(riding.call, outcome, passes, tolls))
    act.write_all(
        Wound(knight_id=knight, hp=toll.wounds, wear=toll.wear)
        for knight, toll in zip(riding.knights, owed, strict=True)
        if toll
    )


def _still_owed(act: Act, riding: Riding, tolls: list[Harm]) -> list[Harm]:
    """A corrected match takes only the difference, and nothing that has been healed since."""
    healed = act.sight.rows(Day).filter(all_healed=True, number__gt=riding.call.day).exists()
    riders = cards(act.sight, riding.knights)
    return [
        Harm(
            0 if healed else max(toll.wounds - paid["wounds"], -riders[knight].harm.wounds),
            max(toll.wear - paid["wear"], -riders[knight].harm.wear),
        )
        for knight, toll, paid in zip(riding.knights, tolls, riding.results[-1].tolls, strict=True)
    ]
