"""Beginning the melee, fighting its exchanges, and ending it."""

from dataclasses import asdict

from lists.actions.matches import require_free_lists
from lists.field import Field
from melee.actions.muster import mustered
from melee.actions.turns import raging, show, write_turn
from melee.models import Muster
from melee.rules import honours
from melee.rules.charge import charge
from melee.rules.events import Event, capture, spare
from melee.rules.exchange import Exchange, Roller
from melee.rules.fighters import Fighter, Status
from melee.state import Melee
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.dice import Dice
from tourney.core.steering import follow_again


@action
def begin_melee(act: Act) -> None:
    act.require_dm()
    melee = Melee(Field(act.sight))
    terms = mustered(melee)
    if melee.turn:
        raise Refused("The melee has begun.")
    require_free_lists(melee.field)
    if honours.is_decided(melee.fighters):
        raise Refused("Each side needs a knight who is fit to fight.")
    events: list[Event] = []
    if terms.opens_mounted:
        act.record("The melee opens with a charge.")
        sheets = {knight: melee.sheet(melee.field.knights[knight]) for knight in melee.fighters}
        events = charge(melee.fighters, sheets, melee.options, _roller(act, melee))
        pairings = {fighter.id: fighter.foe for fighter in melee.fighters.values() if fighter.foe}
        show(act, "The hosts lower their lances, and charge!", pairings, events)
    else:
        act.record("The melee begins, on foot.")
    write_turn(act, melee, events)
    follow_again(act)


@action
def fight_exchange(act: Act, *, number: int) -> None:
    """Nobody is waited for: a knight with no order does what is sensible."""
    act.require_dm()
    melee = raging(act, number)
    mercy = mustered(melee).mercy == Muster.Mercy.ITSELF
    exchange = Exchange(melee.fighters, _roller(act, melee), act.rng, mercy)
    exchange.fight(melee.orders, melee.rounds, first_round=(number - 1) * melee.rounds + 1)
    act.record(f"Exchange {number} of the melee.")
    blows = {str(knight): asdict(part) for knight, part in exchange.blows.items()}
    write_turn(act, melee, exchange.events, exchanges=number, blows=blows, mercy_is_spent=False)
    show(
        act, "The hosts close, and the field rings with blows!", exchange.pairings, exchange.events
    )
    follow_again(act)


@action
def fight_on_paper(
    act: Act,
    *,
    one: int,
    other: int,
    one_takes: int = 0,
    other_takes: int = 0,
    captive: int | None = None,
) -> None:
    """It stands for that pair's part in the coming exchange."""
    act.require_dm()
    melee = raging(act)
    first, second = present(melee, one), present(melee, other)
    if first.side is second.side:
        raise Impossible("Those two are on one side.")
    if captive not in (None, one, other) or min(one_takes, other_takes) < 0:
        raise Impossible("The captive is one of the two, and damage is never negative.")
    names = melee.names
    act.record(f"On paper, {names[one]} takes {one_takes} and {names[other]} {other_takes}.")
    events = []
    for fighter, foe, damage in ((first, second, one_takes), (second, first, other_takes)):
        fighter.foe, fighter.is_on_paper = foe.id, True
        fighter.hurt(damage, by=foe.id)
        if fighter.hp <= 0 or fighter.id == captive:
            events.append(capture(melee.fighters, fighter, foe.id, "{other} captures {knight}!"))
    write_turn(act, melee, events)


@action
def grant_mercy(act: Act, *, knight: int) -> None:
    """A player who holds the lance may use it once between exchanges, and the DM always."""
    melee = raging(act)
    terms = mustered(melee)
    if terms.mercy == Muster.Mercy.PLAYER and terms.chevalier_id:
        act.require_seat(terms.chevalier_id)
    else:
        act.require_dm()
    if melee.turn and melee.turn.mercy_is_spent and not act.actor.is_dm:
        raise Refused("The Chevalier cannot reach another until after the next exchange.")
    write_turn(act, melee, [spare(present(melee, knight))], mercy_is_spent=True)


@action
def call_time(act: Act) -> None:
    act.require_dm()
    melee = raging(act)
    act.record("The judges call time.")
    write_turn(act, melee, [], is_over=True)
    follow_again(act)


def present(melee: Melee, knight: int) -> Fighter:
    if not (fighter := melee.fighters.get(knight)):
        raise Refused("That knight is not in the melee.")
    if fighter.status is not Status.FIELD:
        raise Refused(f"{melee.names[knight]} is {fighter.status}.")
    return fighter


def _roller(act: Act, melee: Melee) -> Roller:
    real = {(k, "attack"): iter(dice.attack) for k, dice in melee.own_dice.items()}
    real |= {(k, "damage"): iter(dice.damage) for k, dice in melee.own_dice.items()}

    def roll(knight: int, purpose: str, dice: Dice) -> int:
        return next(real.get((knight, purpose), iter(())), None) or dice.roll(act.rng)

    return roll
