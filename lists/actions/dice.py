"""Casting the dice of a pass, whether the app rolls them or a person types them."""

from collections.abc import Collection

from knights.cards import cards
from lists.actions.matches import end_match, in_hand, names_in
from lists.models import Pass, Roll, RollBonus
from lists.riding import Riding
from lists.rules.beats import Beat, Moment, at_their_ends, store_beats
from lists.rules.bout import announce
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.dice import ImpossibleRoll
from tourney.core.rules.prompts import Prompt, Side
from tourney.core.rules.working import signed

SECONDS = {Moment.READY: 2.2, Moment.CHARGE: 1.3, Moment.CLASH: 2.2, Moment.AFTER: 2.5}
WHEELING_SECONDS = 1.0


@action
def cast_die(
    act: Act, *, match: int, number: int, side: Side, purpose: str, value: int | None = None
) -> None:
    """Answer one prompt of pass `number` with a real die's `value`, or let the app roll it."""
    riding = _open_pass(act, match, number)
    act.require_seat(riding.knights[side])
    prompt = next((p for p in riding.awaited if (p.side, p.purpose) == (side, purpose)), None)
    if not prompt:
        cast = (side, purpose) in riding.dice
        raise Refused("That die is cast already." if cast else "That die is not called for now.")
    try:
        die = prompt.dice.roll(act.rng) if value is None else prompt.dice.check(value)
    except ImpossibleRoll as error:
        raise Impossible(str(error)) from None
    riders = cards(act.sight, riding.knights)
    names = [riders[knight].name for knight in riding.knights]
    act.record(f"{names[side]} rolls {die} on {prompt.dice} ({prompt.label.lower()}).")
    source = Roll.Source.APP if value is None else Roll.Source.TABLE
    foe_is_the_apps = act.customs.npcs_roll and not riders[riding.knights[side.foe]].is_played
    app_rolls = [side.foe] if foe_is_the_apps else []
    _advance(act, riding, names, app_rolls, _roll(riding, prompt, die, source))


@action
def ride_pass(act: Act, *, match: int, number: int, side: Side | None = None) -> None:
    """The app rolls all that is left of a pass; or, as far as it can, all that one `side` owes."""
    act.require_dm()
    riding = _open_pass(act, match, number)
    names = names_in(act, riding)
    if side is None:
        act.record(f"Pass {number} between {names[0]} and {names[1]}.")
    elif any(prompt.side is side for prompt in riding.awaited):
        act.record(f"The app rolls for {names[side]}.")
    else:
        raise Refused(f"{names[side]} has nothing to roll now.")
    _advance(act, riding, names, list(Side) if side is None else [side])


@action
def give_bonus(
    act: Act, *, match: int, side: Side, purpose: str, amount: int, name: str, lasting: bool = False
) -> None:
    """To a rider's next roll of that kind in this pass or, if `lasting`, to all from now on."""
    act.require_dm()
    riding = in_hand(act, match)
    if not (label := riding.bout.system.rolls.get(purpose)):
        raise Refused("These rules have no such roll.")
    if not amount:
        raise Impossible("A bonus of 0 changes nothing.")
    # A die that has landed keeps its meaning, so the bonus waits for the next pass.
    first = riding.number + ((side, purpose) in riding.dice)
    when = f"from pass {first} on" if lasting else f"in pass {first}"
    knight = names_in(act, riding)[side]
    act.record(f"{knight} has {signed(amount)} ({label.lower()}) {when}, for {name}.")
    act.write(
        RollBonus(
            match_id=match,
            side=side,
            purpose=purpose,
            amount=amount,
            name=name,
            first_pass=first,
            last_pass=None if lasting else first,
        )
    )


def _open_pass(act: Act, match: int, number: int) -> Riding:
    riding = in_hand(act, match)
    if number != riding.number:
        raise Refused(f"That tap was for pass {number}, and they are riding pass {riding.number}.")
    return riding


def _roll(riding: Riding, prompt: Prompt, value: int, source: Roll.Source) -> Roll:
    return Roll(
        match=riding.match,
        number=riding.number,
        side=prompt.side,
        purpose=prompt.purpose,
        value=value,
        source=source,
    )


def _advance(
    act: Act, riding: Riding, names: list[str], app_rolls: Collection[Side], *cast: Roll
) -> None:
    """Replay the open pass with the new dice, store what came of them and cue it for the room."""
    rolls = {(Side(roll.side), roll.purpose): roll for roll in cast}

    def answer(prompt: Prompt) -> int | None:
        key = (prompt.side, prompt.purpose)
        if key in riding.dice:
            return riding.dice[key]
        if key not in rolls and prompt.side in app_rolls:
            rolls[key] = _roll(riding, prompt, prompt.dice.roll(act.rng), Roll.Source.APP)
        return rolls[key].value if key in rolls else None

    ridden = riding.bout.ride(answer)
    act.write_all(rolls.values())
    if riding.passes and not riding.dice:
        _show(act, riding, at_their_ends(riding.bout.tallies), WHEELING_SECONDS)
    for beat in ridden.beats[len(riding.open_pass.beats) :]:
        _show(act, riding, beat, SECONDS[beat.moment])
    if ridden.end is None:
        return
    act.write(Pass(match=riding.match, number=riding.number, beats=store_beats(ridden.beats)))
    bout = riding.bout.after(ridden.beats)
    if bout.outcome:
        act.tell(announce(bout.outcome, names))
        end_match(act, riding, bout.outcome, bout.tallies, riding.number)
    else:
        act.tell(ridden.beats[-1].told(names))


def _show(act: Act, riding: Riding, beat: Beat, seconds: float) -> None:
    act.show({"match": riding.match.pk, "beat": store_beats([beat])[0]}, seconds)
