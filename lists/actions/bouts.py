"""Non-player bouts: one tap rides them all, up to the next player's match."""

from dataclasses import dataclass, field

from django.dispatch import Signal

from lists import eligibility
from lists.actions.matches import first_call, new_result, require_free_lists
from lists.cup import Cup
from lists.field import Field, Kind
from lists.fixtures import Fixture
from lists.models import Call, Pass, Result, Roll
from lists.reckoning import Reckoning
from lists.riding import opening_bout
from lists.rules.beats import store_beats
from lists.rules.bout import Bout, recount
from tourney.core.acts import Act, action
from tourney.core.refusals import Refused
from tourney.core.steering import follow_again

SECONDS_A_BOUT = 3.0
SECONDS_A_BACKED_BOUT = 6.0
SECONDS_AN_ENTRANCE = 7.0

bouts_starting = Signal()
"""Sent with `act` and an empty `Interest`, which a higher app fills in."""


@dataclass
class Interest:
    """What the guests have a part in, and so need time to see as the bouts go by."""

    introduced: set[int] = field(default_factory=set)
    """Knights who have an introduction."""
    backed: set[int] = field(default_factory=set)
    """Matches that have a wager on them."""


@dataclass
class Batch:
    """Rows are gathered and written together, so that many bouts cost no more queries than one."""

    reckoning: Reckoning
    interest: Interest = field(default_factory=Interest)
    lines: list[str] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    passes: list[Pass] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)


def next_bouts(field: Field) -> list[Fixture]:
    """A player's match that cannot be called yet holds nobody up."""
    bouts = []
    for fixture in field.queue:
        can_be_called = not eligibility.why_not_call(field, fixture)
        if not field.is_bout(fixture):
            if can_be_called:
                break
        elif can_be_called or fixture.kind != Kind.DECIDER:
            bouts.append(fixture)
    return bouts


@action
def run_bouts(act: Act, *, list_number: int = 1) -> None:
    act.require_judge()
    act.enter_list(list_number)
    field = Field(act.sight).on(list_number)
    require_free_lists(field)
    if not (bouts := next_bouts(field)):
        raise Refused("No non-player bout comes before the next player's match.")
    batch = Batch(Reckoning(field.knights))
    bouts_starting.send(sender=Interest, act=act, interest=batch.interest)
    for fixture in bouts:
        riders = [batch.reckoning.knights[knight] for knight in fixture.knights]
        if fixture.kind == Kind.DECIDER:
            if any(eligibility.why_unfit(knight) for knight in riders):
                continue
        elif out := [
            k
            for k in riders
            if eligibility.why_not_enter(field, k, fixture.is_beside)
            or eligibility.is_resting(field, k)
        ]:
            batch.lines.append(
                "{} retires, so {} against {} is not ridden.".format(out[0], *riders)
            )
            batch.results.append(Result(match_id=fixture.id))
            continue
        if not _ride(act, field, batch, fixture):
            break
    act.record("\n".join(batch.lines))
    act.write_all(batch.calls)
    act.write_all(batch.rolls)
    act.write_all(batch.passes)
    act.write_all(batch.results)
    batch.reckoning.write(act)
    follow_again(act)


def _ride(act: Act, field: Field, batch: Batch, fixture: Fixture) -> bool:
    """False if the cap of passes leaves the match in hand, for the judges."""
    reckoning, riders = batch.reckoning, field.riders(fixture)
    call, _ = first_call(act, field, reckoning, fixture)
    cup = Cup(call, act.rng)
    opening = opening_bout(call)
    ridden = list(opening.ride_out(cup.answers))
    stored = [store_beats(one.beats) for one, _ in ridden]
    batch.calls.append(call)
    batch.rolls += cup.new
    batch.passes += [Pass(call=call, number=n, beats=beats) for n, beats in enumerate(stored, 1)]
    bout = ridden[-1][1]
    if not bout.outcome:
        batch.lines.append("{} and {} cannot settle it: the judges must.".format(*riders))
        return False
    names = [knight.name for knight in riders]
    batch.lines.append(recount(bout.outcome, len(ridden), names, bout.system.pass_name))
    result = new_result(reckoning, fixture.knights, call, bout, bout.outcome, len(ridden))
    batch.results.append(result)
    for knight, toll in zip(fixture.knights, bout.tolls, strict=True):
        reckoning.hurt(call.rules, knight, toll)
    _introduce(act, batch.interest, fixture, opening)
    outcome = {"winner": bout.outcome.winner, "reason": bout.outcome.reason}
    cue = {"match": fixture.id, "number": len(ridden), "beat": stored[-1][-1], "outcome": outcome}
    act.show(cue, SECONDS_A_BACKED_BOUT if fixture.id in batch.interest.backed else SECONDS_A_BOUT)
    return True


def _introduce(act: Act, interest: Interest, fixture: Fixture, opening: Bout) -> None:
    """Show the riders' entrance if either has an introduction that this run has yet to show."""
    if interest.introduced.isdisjoint(fixture.knights):
        return
    interest.introduced -= set(fixture.knights)
    [beat], no_outcome = store_beats([opening.at_their_ends]), {"winner": None, "reason": ""}
    cue = {"match": fixture.id, "number": 1, "beat": beat, "outcome": no_outcome}
    act.show(cue, SECONDS_AN_ENTRANCE)
