"""Mending an old match. It is called again with its dice copied, and the first call is kept."""

from knights.cards import card
from knights.models import Cry
from lists.actions.matches import end_match, names_in
from lists.actions.progress import ride_on
from lists.cup import Cup
from lists.models import BonusRevision, Call, Pass, Roll, RollBonus
from lists.riding import Place, Riding
from lists.rules.beats import store_beats
from lists.rules.bout import announce
from lists.rules.combat import Outcome, Reason
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.dice import ImpossibleRoll
from tourney.core.rules.prompts import Prompt, Side, Value, shown
from tourney.core.rules.working import signed


@action
def correct_die(
    act: Act, *, match: int, number: int, side: Side, purpose: str, value: Value
) -> None:
    """Or a choice. Later dice are kept, and the match reopens if it needs more."""
    act.require_dm()
    riding = called(act, match)
    place = (number, side, purpose)
    prompt, old = answered(riding, place), riding.rolls[place].value
    try:
        value = prompt.asks.check(value)
    except ImpossibleRoll as error:
        raise Impossible(str(error)) from None
    if value == old:
        raise Impossible(
            f"That {'choice was' if prompt.choice else 'die shows'} {shown(value)} already."
        )
    names = names_in(act, riding)
    _confess(
        act,
        riding,
        f"In {riding.system.pass_name} {number} against {names[side.foe]}, {names[side]} "
        f"{'chose' if prompt.choice else 'rolled'} {shown(value)} ({prompt.label.lower()}), "
        f"not {shown(old)}.",
    )
    _ride_again(act, riding, number, {place: Roll(value=value, source=Roll.Source.TABLE)})


@action
def correct_bonus(act: Act, *, match: int, bonus: int, amount: int) -> None:
    """From the pass that it began in, with the dice as they fell. An amount of 0 withdraws it."""
    act.require_dm()
    riding = called(act, match)
    old = given(riding, bonus)
    if amount == old.amount:
        raise Impossible(f"That bonus is {signed(amount)} already.")
    if old.is_hidden and act.customs.open_dice:
        raise Refused("This tournament has open dice, so correct the dice that it bent instead.")
    _confess(
        act,
        riding,
        f"The {signed(old.amount)} ({riding.system.rolls[old.purpose].lower()}) that "
        f"{names_in(act, riding)[old.side]} had for {old.name} "
        f"{f'becomes {signed(amount)}' if amount else 'is withdrawn'}.",
    )
    act.write(BonusRevision(bonus_id=bonus, amount=amount))
    changes = _bent_again(act, called(act, match), old) if old.is_hidden else {}
    touched = changes if old.is_hidden else [p for p in riding.rolls if old.covers(p[0])]
    if touched:
        _ride_again(act, riding, min(number for number, _, _ in touched), changes)


@action
def correct_result(act: Act, *, match: int, winner: Side | None) -> None:
    """The dice and the wounds stand."""
    act.require_dm()
    riding = called(act, match)
    if not riding.outcome:
        raise Refused("That match has no result to correct.")
    if winner is riding.outcome.winner:
        raise Impossible("That is the result already.")
    if act.customs.open_dice:
        raise Refused("This tournament has open dice, so correct a die or a ruling instead.")
    outcome = Outcome(winner, Reason.DECLARED)
    _confess(act, riding, announce(outcome, names_in(act, riding)))
    end_match(act, riding, outcome, riding.tallies, len(riding.passes))


def called(act: Act, match: int) -> Riding:
    if riding := Riding.of(act.sight, match):
        return riding
    raise Refused("That match was never ridden.")


def answered(riding: Riding, place: Place) -> Prompt:
    if prompt := riding.asked(place):
        return prompt
    raise Refused("That die was never cast.")


def given(riding: Riding, bonus: int) -> RollBonus:
    if found := next((one for one in riding.bonuses if one.pk == bonus), None):
        return found
    raise Refused("That match has no such bonus.")


def resume_match(act: Act, riding: Riding) -> None:
    """Set its result aside, and let the dice decide from where they stopped."""
    _call_again(act, riding, max(1, len(riding.passes)), {})


def _confess(act: Act, riding: Riding, words: str) -> None:
    act.record(f"A correction. {words}")
    if act.customs.open_dice:
        act.write(Cry(knight_id=riding.knights[Side.RED], heading="A correction", words=words))


def _bent_again(act: Act, riding: Riding, bonus: RollBonus) -> dict[Place, Roll]:
    """The dice that show otherwise, now that this hidden bonus has been revised."""
    cup = Cup.of(riding, act.rng)
    is_played, changes = card(act.sight, riding.knights[bonus.side]).is_played, {}
    for place, old in riding.rolls.items():
        is_his = place[1:] == (bonus.side, bonus.purpose) and bonus.covers(place[0])
        if not is_his or old.source == Roll.Source.SET:
            continue
        new = Roll(value=old.value if old.face is None else old.face)
        if prompt := riding.asked(place):
            is_real = old.source == Roll.Source.TABLE
            new = cup.cast(place[0], prompt, new.value, is_played=is_played and is_real)
        if new.value != old.value:
            changes[place] = Roll(value=new.value, face=new.face, source=old.source)
    return changes


def _ride_again(act: Act, riding: Riding, number: int, changes: dict[Place, Roll]) -> None:
    again = _call_again(act, riding, number, changes)
    was_cut_short = riding.result and not riding.bout.outcome
    overruled = riding.outcome and riding.outcome.reason in (Reason.DECLARED, Reason.FORFEIT)
    if overruled or (was_cut_short and not again.result):
        end_match(act, again, riding.outcome, again.tallies, len(again.passes))
        act.tell("The judges' ruling on the match stands.")
    elif riding.result and not again.result:
        act.tell("The match is in hand again, and needs more dice.")


def _call_again(act: Act, riding: Riding, number: int, changes: dict[Place, Roll]) -> Riding:
    """Passes before `number` are copied as they were told, and the rest are replayed."""
    old = riding.call
    call = act.write(
        Call(match=old.match, day=old.day, rules=old.rules, options=old.options, riders=old.riders)
    )
    act.write_all(
        Roll(
            call=call,
            number=in_pass,
            side=side,
            purpose=purpose,
            value=roll.value,
            face=roll.face,
            source=roll.source,
        )
        for (in_pass, side, purpose), roll in (riding.rolls | changes).items()
    )
    act.write_all(
        Pass(call=call, number=kept, beats=store_beats(beats))
        for kept, beats in enumerate(riding.passes[: number - 1], start=1)
    )
    again = Riding(act.sight, call)
    ride_on(again, Cup.of(again, act.rng)).store(act, names_in(act, again))
    return Riding(act.sight, call)
