"""Actions that begin the melee, fight its exchanges and end it."""

from dataclasses import asdict

from lists.actions.match.attempts import require_free_lists
from lists.selectors.state import TournamentState
from melee.actions.turns import show, write_turn
from melee.models import Muster
from melee.rules import honours
from melee.rules.charge import charge
from melee.rules.events import Event, capture, spare
from melee.rules.exchange import Exchange, Roller
from melee.selectors.lookups import require_active_melee
from melee.selectors.state import MeleeState, require_muster, require_on_the_field
from tourney.core.errors import InvalidInput, Refused
from tourney.core.live.board_control import resume_following
from tourney.core.log.actions import ActionContext, action
from tourney.engine.dice import Dice


@action
def begin_melee(ctx: ActionContext) -> None:
    ctx.require_dm()
    melee = MeleeState(TournamentState(ctx.scope))
    muster = require_muster(melee)
    if melee.turn:
        raise Refused("The melee has begun.")
    require_free_lists(melee.state)
    if honours.is_decided(melee.fighters):
        raise Refused("Each side needs a knight who is fit to fight.")
    events: list[Event] = []
    if muster.opens_mounted:
        ctx.log("The melee opens with a charge.")
        sheets = {knight: melee.sheet(melee.state.knights[knight]) for knight in melee.fighters}
        events = charge(melee.fighters, sheets, melee.options, _roller(ctx, melee))
        pairings = {fighter.id: fighter.foe for fighter in melee.fighters.values() if fighter.foe}
        show(ctx, "The hosts lower their lances, and charge!", pairings, events)
    else:
        ctx.log("The melee begins, on foot.")
    write_turn(ctx, melee, events)
    resume_following(ctx)


@action
def fight_exchange(ctx: ActionContext, *, number: int) -> None:
    """Fight the next exchange. A knight who has given no order gets a default one."""
    ctx.require_dm()
    melee = require_active_melee(ctx, number)
    mercy = require_muster(melee).mercy == Muster.Mercy.ITSELF
    exchange = Exchange(melee.fighters, _roller(ctx, melee), ctx.rng, mercy)
    exchange.fight(melee.orders, melee.rounds, first_round=(number - 1) * melee.rounds + 1)
    ctx.log(f"Exchange {number} of the melee.")
    blows = {str(melee.positions[k]): asdict(part) for k, part in exchange.blows.items()}
    write_turn(ctx, melee, exchange.events, exchanges=number, blows=blows, mercy_is_spent=False)
    words = "The hosts close, and the field rings with blows!"
    show(ctx, words, exchange.pairings, exchange.events)
    resume_following(ctx)


@action
def fight_on_paper(
    ctx: ActionContext,
    *,
    one: int,
    other: int,
    one_takes: int = 0,
    other_takes: int = 0,
    captive: int | None = None,
) -> None:
    """Record a fight that the DM resolved by hand. The pair then skips the next exchange."""
    ctx.require_dm()
    melee = require_active_melee(ctx)
    first, second = require_on_the_field(melee, one), require_on_the_field(melee, other)
    if first.side is second.side:
        raise InvalidInput("Those two are on one side.")
    if captive not in (None, one, other) or min(one_takes, other_takes) < 0:
        raise InvalidInput("The captive is one of the two, and damage is never negative.")
    names = melee.names
    ctx.log(f"On paper, {names[one]} takes {one_takes} and {names[other]} {other_takes}.")
    events = []
    for fighter, foe, damage in ((first, second, one_takes), (second, first, other_takes)):
        fighter.foe, fighter.is_on_paper = foe.id, True
        fighter.hurt(damage, by=foe.id)
        if fighter.hp <= 0 or fighter.id == captive:
            events.append(capture(melee.fighters, fighter, foe.id))
    write_turn(ctx, melee, events)


@action
def grant_mercy(ctx: ActionContext, *, knight: int) -> None:
    """Spare a knight. The Chevalier's player may do so once between exchanges, the DM always."""
    melee = require_active_melee(ctx)
    muster = require_muster(melee)
    if muster.mercy == Muster.Mercy.PLAYER and muster.chevalier_id:
        ctx.require_seat(muster.chevalier_id)
    else:
        ctx.require_dm()
    if melee.turn and melee.turn.mercy_is_spent and not ctx.actor.is_dm:
        raise Refused("The Chevalier cannot reach another until after the next exchange.")
    write_turn(ctx, melee, [spare(require_on_the_field(melee, knight))], mercy_is_spent=True)


@action
def call_time(ctx: ActionContext) -> None:
    ctx.require_dm()
    melee = require_active_melee(ctx)
    ctx.log("The judges call time.")
    write_turn(ctx, melee, [], is_over=True)
    resume_following(ctx)


def _roller(ctx: ActionContext, melee: MeleeState) -> Roller:
    typed_dice = {(k, "attack"): iter(dice.attack) for k, dice in melee.own_dice.items()}
    typed_dice |= {(k, "damage"): iter(dice.damage) for k, dice in melee.own_dice.items()}

    def roll(knight: int, purpose: str, dice: Dice) -> int:
        return next(typed_dice.get((knight, purpose), iter(())), None) or dice.roll(ctx.rng)

    return roll
