"""Calling a match to the lists, and ending it."""

from dataclasses import asdict, replace

from knights.cards import Card, cards
from lists import eligibility
from lists.actions.order import waiting
from lists.events import Event
from lists.field import Field, Kind
from lists.fixtures import Fixture
from lists.models import Call, Result
from lists.reckoning import Reckoning
from lists.riding import Riding, store_rider
from lists.rules.beats import Tally
from lists.rules.bout import Bout
from lists.rules.combat import Outcome
from lists.rules.stakes import Gain
from lists.tolls import adjustment
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.rules.prompts import Side
from tourney.core.steering import follow_again


@action
def call_match(act: Act, *, match: int) -> None:
    field = Field(act.sight)
    fixture = waiting(act, field, match)
    require_free_lists(field.on(fixture.list_number))
    if reason := eligibility.why_not_call(field, fixture):
        raise Refused(reason)
    act.record("{} and {} are called to the lists.".format(*field.riders(fixture)))
    reckoning = Reckoning(field.knights)
    call, news = first_call(act, field, reckoning, fixture)
    for words in news:
        act.tell(words)
    act.write(call)
    reckoning.write(act)
    follow_again(act)


@action
def call_off(act: Act, *, match: int) -> None:
    """Neither a win nor a loss, and both get their slot back. The wounds taken so far stand."""
    act.require_judge()
    riding = in_hand(act, match)
    act.record("The judges call off {} against {}.".format(*names_in(act, riding)))
    end_match(act, riding, None, riding.tallies, len(riding.passes))


def require_free_lists(field: Field) -> None:
    if field.in_hand:
        raise Refused("{} and {} hold the lists.".format(*field.riders(field.in_hand)))


def first_call(
    act: Act, field: Field, reckoning: Reckoning, fixture: Fixture
) -> tuple[Call, list[str]]:
    """Non-player knights see to their gear, both pay what the rules ask, and the news of it."""
    event = field.event(fixture.is_beside)
    news = [reckoning.prepare(event, knight) for knight in fixture.knights]
    call = new_call(act, event, fixture, [reckoning.knights[k] for k in fixture.knights])
    if fixture.is_charged:
        call.fee = event.system.fee(event.options)
        news += [f"Each pays {call.fee:,} gp."] * bool(call.fee)
        for knight in fixture.knights:
            reckoning.charge(event, knight)
    return call, list(filter(None, news))


def new_call(act: Act, event: Event, fixture: Fixture, riders: list[Card]) -> Call:
    system, options = event.system, event.options
    if fixture.kind == Kind.PRACTICE:
        options = system.in_practice(options)
    return Call(
        match_id=fixture.id,
        day=act.sight.today.number,
        rules=system.key,
        options=options.stored(),
        riders=[
            store_rider(knight.sheet_in_use(act.customs).armed_with(fixture.lances), knight.harm)
            for knight in map(event.card, riders)
        ],
    )


def new_result(
    reckoning: Reckoning,
    knights: tuple[int, int],
    call: Call,
    bout: Bout,
    outcome: Outcome | None,
    passes: int,
    before: Result | None = None,
) -> Result:
    """With its gains, of which a correction applies only the difference. The books pay its gold."""
    gains = bout.gains(outcome)
    if not outcome and (fee := sum(call.match.calls.values_list("fee", flat=True))):
        gains = [replace(gain, gold=gain.gold | {"The fee returned": fee}) for gain in gains]
    had = [Gain(**gain) for gain in before.gains] if before and before.gains else [Gain(), Gain()]
    due = [gains[side] - had[side] for side in Side]
    for knight, gain in zip(knights, due, strict=True):
        reckoning.change(call.rules, knight, gain.changes)
        reckoning.credit(knight, sum(gain.gold.values()))
    return Result(
        match_id=call.match_id,
        call=call,
        winner=outcome.winner if outcome else None,
        reason=outcome.reason if outcome else "",
        passes=passes,
        tolls=[asdict(toll) for toll in bout.tolls],
        gains=[asdict(gain) for gain in gains] if any(gains) else [],
        payments=[gain.gold for gain in due] if any(gain.gold for gain in due) else [],
    )


def in_hand(act: Act, match: int, loaded: Riding | None = None) -> Riding:
    riding = loaded or Riding.of(act.sight, match)
    if not riding:
        raise Refused("That match is not in the lists.")
    act.enter_list(riding.list_number)
    if riding.result:
        raise Refused("Too late: that match is over.")
    return riding


def riders_in(act: Act, riding: Riding) -> list[Card]:
    found = cards(act.sight, riding.knights)
    return [found[knight] for knight in riding.knights]


def names_in(act: Act, riding: Riding) -> list[str]:
    return [knight.name for knight in riders_in(act, riding)]


def end_match(
    act: Act, riding: Riding, outcome: Outcome | None, tallies: list[Tally], passes: int
) -> None:
    bout, before = riding.bout.standing_at(tallies), next(reversed(riding.results), None)
    reckoning = Reckoning(cards(act.sight, riding.knights))
    result = new_result(reckoning, riding.knights, riding.call, bout, outcome, passes, before)
    act.write(result)
    for side, knight, toll in zip(Side, riding.knights, bout.tolls, strict=True):
        if before:
            due = adjustment(riding, side, reckoning.knights[knight], toll)
            reckoning.hurt(riding.call.rules, knight, due.harm)
            reckoning.spend(knight, -due.refund, "The armourer's refund")
        else:
            reckoning.hurt(riding.call.rules, knight, toll)
    for knight, gain in zip(riding.knights, result.gains, strict=False):
        if gain["words"]:
            act.tell(f"{reckoning.knights[knight]} {gain['words']}.")
    reckoning.write(act)
