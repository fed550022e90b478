"""The DM's last word on the match in hand: a bonus, a set die, or the result itself."""

from lists.actions.matches import end_match, in_hand, names_in
from lists.actions.progress import ride_on
from lists.cup import BOTH, Cup
from lists.models import RollBonus, SetDie
from lists.riding import Riding
from lists.rules.bout import announce
from lists.rules.combat import Outcome, Reason
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.dice import ImpossibleRoll
from tourney.core.rules.prompts import Side
from tourney.core.rules.working import signed

TRIES_AT_A_RESULT = 500


@action
def give_bonus(
    act: Act,
    *,
    match: int,
    side: Side,
    purpose: str,
    amount: int,
    name: str,
    lasting: bool = False,
    hidden: bool = False,
) -> None:
    """To a rider's next roll of that kind in this pass or, if `lasting`, to all from now on."""
    act.require_judge()
    if hidden:
        _require_closed_dice(act, "a hidden bonus")
    riding = in_hand(act, match)
    label = _label(riding, purpose)
    if not amount:
        raise Impossible("A bonus of 0 changes nothing.")
    # A die that has landed keeps its meaning, so the bonus waits for the next pass.
    first = riding.number + ((side, purpose) in riding.dice)
    when = f"from pass {first} on" if lasting else f"in pass {first}"
    what = f"{'a hidden ' * hidden}{signed(amount)} ({label})"
    act.record(f"{names_in(act, riding)[side]} has {what} {when}, for {name}.")
    act.write(
        RollBonus(
            match_id=match,
            side=side,
            purpose=purpose,
            amount=amount,
            name=name,
            first_pass=first,
            last_pass=None if lasting else first,
            is_hidden=hidden,
        )
    )


@action
def set_die(act: Act, *, match: int, side: Side, purpose: str, value: int) -> None:
    """The next time that the app rolls this for him, even from his own phone, it rolls `value`."""
    act.require_judge()
    _require_closed_dice(act, "a set die")
    riding = in_hand(act, match)
    label = _label(riding, purpose)
    try:
        riding.bout.system.dice_for(purpose, riding.bout.riders[side].sheet).check(value)
    except ImpossibleRoll as error:
        raise Impossible(str(error)) from None
    act.record(f"The next roll of {names_in(act, riding)[side]} ({label}) is set to {value}.")
    act.write(SetDie(match_id=match, side=side, purpose=purpose, value=value))


@action
def unset_die(act: Act, *, match: int, side: Side, purpose: str) -> None:
    """One that has been rolled is corrected like any other die."""
    act.require_judge()
    riding = in_hand(act, match)
    if (side, purpose) not in riding.set_dice:
        raise Refused("That die is not set, or has been rolled.")
    name, label = names_in(act, riding)[side], _label(riding, purpose)
    act.record(f"The next roll of {name} ({label}) is left to chance.")
    act.write(SetDie(match_id=match, side=side, purpose=purpose, value=None))


@action
def declare_result(act: Act, *, match: int, winner: Side | None, ridden: bool = False) -> None:
    """With no winner, both lose. If `ridden`, the room watches dice that happen to end so."""
    act.require_judge()
    _require_closed_dice(act, "a declared result")
    riding = in_hand(act, match)
    names = names_in(act, riding)
    act.record("The DM declares the result.")
    if not ridden:
        outcome = Outcome(winner, Reason.DECLARED)
        act.tell(announce(outcome, names))
        end_match(act, riding, outcome, riding.tallies, len(riding.passes))
        return
    for _ in range(TRIES_AT_A_RESULT):
        progress = ride_on(riding, Cup.of(riding, act.rng), BOTH, BOTH, to_the_end=True)
        if progress.bout.outcome and progress.bout.outcome.winner is winner:
            progress.store_and_show(act, names)
            return
    raise Refused("No believable dice lead there from here. End it at once instead.")


def _require_closed_dice(act: Act, what: str) -> None:
    if act.customs.open_dice:
        raise Refused(f"This tournament has open dice, which forbids {what}.")


def _label(riding: Riding, purpose: str) -> str:
    if purpose not in riding.bout.system.rolls:
        raise Refused("These rules have no such roll.")
    return riding.bout.system.rolls[purpose].lower()
