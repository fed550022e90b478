"""The DM's last word on the match in hand: a bonus, a set die, or the result itself."""

from random import Random

from lists.actions.matches import end_match, in_hand, names_in
from lists.actions.progress import Progress, ride_on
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
PASSES_TRIED = 2_000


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
    bends_real_dice: bool = True,
) -> None:
    """To a rider's next roll of that kind in this pass or, if `lasting`, to all from now on."""
    act.require_judge()
    if hidden:
        act.require_dm()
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
            bends_real_dice=bends_real_dice,
        )
    )


@action
def set_die(act: Act, *, match: int, side: Side, purpose: str, value: int) -> None:
    """The next time that the app rolls this for him, even from his own phone, it rolls `value`."""
    act.require_dm()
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
    act.require_dm()
    riding = in_hand(act, match)
    if (side, purpose) not in riding.set_dice:
        raise Refused("That die is not set, or has been rolled.")
    name, label = names_in(act, riding)[side], _label(riding, purpose)
    act.record(f"The next roll of {name} ({label}) is left to chance.")
    act.write(SetDie(match_id=match, side=side, purpose=purpose, value=None))


@action
def declare_result(act: Act, *, match: int, winner: Side | None, seed: int | None = None) -> None:
    """With no winner, both lose. With a `seed` from `find_dice`, the room watches it ridden out."""
    act.require_judge()
    _require_closed_dice(act, "a declared result")
    riding = in_hand(act, match)
    names = names_in(act, riding)
    act.record(f"{act.actor.name} declares the result.")
    if seed is None:
        outcome = Outcome(winner, Reason.DECLARED)
        act.tell(announce(outcome, names))
        end_match(act, riding, outcome, riding.tallies, len(riding.passes))
    elif _is_won_by(progress := _ride_out(riding, seed), winner):
        progress.store_and_show(act, names)
    else:
        raise Refused("The match has moved on meanwhile. Declare the result again.")


def find_dice(riding: Riding, winner: Side | None, rng: Random) -> int:
    """Return a seed whose dice lead to that result. The search is slow, so it takes no lock."""
    if winner is None and not riding.system.can_both_lose:
        raise Refused("Under these rules the dice always find a winner. End it at once instead.")
    passes = 0
    for _ in range(TRIES_AT_A_RESULT):
        progress = _ride_out(riding, seed := rng.getrandbits(64))
        if _is_won_by(progress, winner):
            return seed
        if (passes := passes + len(progress.finished)) > PASSES_TRIED:
            break
    raise Refused("No believable dice lead there from here. End it at once instead.")


def _ride_out(riding: Riding, seed: int) -> Progress:
    return ride_on(riding, Cup.of(riding, Random(seed)), BOTH, BOTH, to_the_end=True)


def _is_won_by(progress: Progress, winner: Side | None) -> bool:
    return progress.bout.outcome is not None and progress.bout.outcome.winner is winner


def _require_closed_dice(act: Act, what: str) -> None:
    if act.customs.open_dice:
        raise Refused(f"This tournament has open dice, which forbids {what}.")


def _label(riding: Riding, purpose: str) -> str:
    if purpose not in riding.bout.system.rolls:
        raise Refused("These rules have no such roll.")
    return riding.bout.system.rolls[purpose].lower()
