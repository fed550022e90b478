"""Answering the prompts of a pass, whether the app rolls and chooses or a person does."""

from lists.actions.matches import in_hand, riders_in
from lists.actions.progress import ride_on
from lists.cup import Cup
from lists.models import Roll
from lists.riding import Riding
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.dice import ImpossibleRoll
from tourney.core.rules.prompts import Prompt, Side, Value, shown


@action
def cast_die(
    act: Act, *, match: int, number: int, side: Side, purpose: str, value: Value = None
) -> None:
    """Answer one prompt of pass `number` with a real die or a choice, or leave it to the app."""
    if (riding := Riding.of(act.sight, match)) and not act.actor.is_judge:
        act.require_seat(riding.knights[side])
        if act.sight.reveal.on(riding.list_number).held:
            # No phone is asked for a die meanwhile, and any other answer would spoil the pass.
            raise Refused("Watch the board: the pass is still being shown.")
    riding = _open_pass(in_hand(act, match, riding), number)
    prompt = next((p for p in riding.awaited if (p.side, p.purpose) == (side, purpose)), None)
    if not prompt:
        what, done = ("die", "cast") if purpose in riding.system.rolls else ("choice", "made")
        cast = (side, purpose) in riding.dice
        raise Refused(f"That {what} is {f'{done} already' if cast else 'not called for now'}.")
    cup, riders = Cup.of(riding, act.rng), riders_in(act, riding)
    try:
        roll = cup.cast(number, prompt, value, is_played=riders[side].is_played)
    except ImpossibleRoll as error:
        raise Impossible(str(error)) from None
    act.record(f"{riders[side]} {_told(prompt, roll)}.")
    left_alone = [] if riders[side.foe].is_played else [side.foe]
    rolls_for = left_alone if act.customs.npcs_roll else []
    # The one who has just answered is not left alone, so this stops when he is next asked.
    replies = riding.system.is_by_turns and bool(left_alone)
    progress = ride_on(riding, cup, rolls_for, left_alone, to_the_end=replies)
    progress.store_and_show(act, [knight.name for knight in riders])


@action
def ride_pass(act: Act, *, match: int, number: int, side: Side | None = None) -> None:
    """The app rolls all that is left of a pass; or, as far as it can, all that one `side` owes.

    It makes the choices that are awaited now, but stops at any later one that a phone can make.
    """
    act.require_judge()
    riding = _open_pass(in_hand(act, match), number)
    cup, riders = Cup.of(riding, act.rng), riders_in(act, riding)
    if side is None:
        act.record(
            "{} {} between {} and {}.".format(riding.system.pass_name.title(), number, *riders)
        )
    elif any(prompt.side is side for prompt in riding.awaited):
        act.record(f"The app rolls for {riders[side]}.")
    else:
        raise Refused(f"{riders[side]} has nothing to roll now.")
    sides = list(Side) if side is None else [side]
    for prompt in riding.awaited:
        if prompt.choice and prompt.side in sides:
            cup.cast(number, prompt)
    unseated = [side for side in sides if not riders[side].is_seated]
    ride_on(riding, cup, sides, unseated).store_and_show(act, [knight.name for knight in riders])


def _told(prompt: Prompt, roll: Roll) -> str:
    """The chronicle is on the DM's screen, so it keeps a secret choice from him too."""
    label = prompt.label.lower()
    if prompt.is_secret:
        return f"chooses in secret ({label})"
    if prompt.choice:
        return f"chooses “{prompt.choice[roll.value].label}”"
    # A marshal can read these words, so they give a real die as it fell and no hidden bonus.
    is_real = roll.source == Roll.Source.TABLE and roll.face is not None
    return f"rolls {shown(roll.face if is_real else roll.value)} on {prompt.asks} ({label})"


def _open_pass(riding: Riding, number: int) -> Riding:
    if number != riding.number:
        name = riding.system.pass_name
        raise Refused(f"That tap was for {name} {number}, and they are at {name} {riding.number}.")
    return riding
