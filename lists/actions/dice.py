"""Casting the dice of a pass, whether the app rolls them or a person types them."""

from knights.cards import cards
from lists.actions import course
from lists.actions.matches import in_hand, names_in
from lists.cup import Cup
from lists.riding import Riding
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.dice import ImpossibleRoll
from tourney.core.rules.prompts import Side


@action
def cast_die(
    act: Act, *, match: int, number: int, side: Side, purpose: str, value: int | None = None
) -> None:
    """Answer one prompt of pass `number` with a real die's `value`, or let the app roll it."""
    if (riding := Riding.of(act.sight, match)) is not None:
        act.require_seat(riding.knights[side])
    if not act.actor.is_dm and act.sight.reveal.held:
        # No phone is asked for a die meanwhile, and any other answer would spoil the pass.
        raise Refused("Watch the board: the pass is still being shown.")
    riding = _open_pass(in_hand(act, match, riding), number)
    prompt = next((p for p in riding.awaited if (p.side, p.purpose) == (side, purpose)), None)
    if not prompt:
        cast = (side, purpose) in riding.dice
        raise Refused("That die is cast already." if cast else "That die is not called for now.")
    cup = Cup.of(riding, act.rng)
    riders = cards(act.sight, riding.knights)
    try:
        roll = cup.cast(number, prompt, value, by_a_player=riders[riding.knights[side]].is_played)
    except ImpossibleRoll as error:
        raise Impossible(str(error)) from None
    names = [riders[knight].name for knight in riding.knights]
    die = roll.value if roll.face is None else f"{roll.face}, bent to {roll.value},"
    act.record(f"{names[side]} rolls {die} on {prompt.dice} ({prompt.label.lower()}).")
    foe_is_the_apps = act.customs.npcs_roll and not riders[riding.knights[side.foe]].is_played
    progress = course.ride_on(riding, cup, [side.foe] if foe_is_the_apps else [])
    course.store(act, riding, progress, names)
    course.show(act, riding, progress)


@action
def ride_pass(act: Act, *, match: int, number: int, side: Side | None = None) -> None:
    """The app rolls all that is left of a pass; or, as far as it can, all that one `side` owes."""
    act.require_dm()
    riding = _open_pass(in_hand(act, match), number)
    names = names_in(act, riding)
    if side is None:
        act.record(f"Pass {number} between {names[0]} and {names[1]}.")
    elif any(prompt.side is side for prompt in riding.awaited):
        act.record(f"The app rolls for {names[side]}.")
    else:
        raise Refused(f"{names[side]} has nothing to roll now.")
    sides = list(Side) if side is None else [side]
    progress = course.ride_on(riding, Cup.of(riding, act.rng), sides)
    course.store(act, riding, progress, names)
    course.show(act, riding, progress)


def _open_pass(riding: Riding, number: int) -> Riding:
    if number != riding.number:
        raise Refused(f"That tap was for pass {number}, and they are riding pass {riding.number}.")
    return riding
