"""Actions that choose the melee's two sides and set its options."""

from knights.rules.naming import new_name
from lists.actions.match.attempts import require_free_lists
from lists.selectors.state import TournamentState
from lists.systems.sides import Side
from melee.models import Muster, Participant
from melee.rules.muster import MAX_ROUNDS, divide_into_sides
from melee.selectors.state import MeleeState, require_muster
from tourney.core.errors import InvalidInput, Refused
from tourney.core.live.board_control import resume_following
from tourney.core.log.actions import ActionContext, action


@action
def muster(ctx: ActionContext) -> None:
    """Divide all eligible knights into two sides of equal power, replacing any earlier sides."""
    melee = _require_unstarted_melee(ctx)
    if not melee.state.is_closed:
        raise Refused("The melee follows the jousts. End the jousts first.")
    require_free_lists(melee.state)
    terms = melee.muster or Muster(
        chevalier_name=new_name(
            ctx.rng, female=ctx.rng.random() < 0.4, titled=True, taken=melee.names.values()
        )
    )
    knights = [knight for knight in melee.eligible if knight.id != terms.chevalier_id]
    clerics = {knight.id for knight in knights if melee.is_cleric(knight)}
    sides = divide_into_sides([melee.fighter(knight) for knight in knights], clerics, ctx.rng)
    if not all(sides):
        raise Refused("Too few may enter to make two sides.")
    ctx.log(f"The melee's sides are picked, {len(sides[0])} against {len(sides[1])}.")
    if not melee.muster:
        ctx.write(terms)
    ctx.write_all(Participant(knight_id=k) for k in melee.sides if k not in sides[0] + sides[1])
    ctx.write_all(Participant(knight_id=k, side=side) for side in Side for k in sides[side])
    resume_following(ctx)


@action
def move_to_side(ctx: ActionContext, *, knight: int, side: Side | None = None) -> None:
    """Move a knight to a side, or out of the melee if `side` is None. Clerics move together."""
    melee = _require_unstarted_melee(ctx)
    old, who = require_muster(melee), melee.state.knight(knight)
    moving = [knight]
    if side is not None:
        if reason := melee.why_unfit(who):
            raise Refused(reason)
        if knight == old.chevalier_id:
            raise Refused("The Chevalier d'Honneur fights for neither side.")
        if melee.is_cleric(who):
            others = (melee.state.knights[k] for k in melee.sides if k != knight)
            moving += [other.id for other in others if melee.is_cleric(other)]
    if all(melee.sides.get(k) is side for k in moving):
        raise Refused(f"{who} is there already.")
    where = "is left out of the melee" if side is None else f"joins the {side.colour} side"
    ctx.log(f"{who} {where}{', with the other clerics' * (len(moving) > 1)}.")
    ctx.write_all(Participant(knight_id=k, side=side) for k in moving)


@action
def set_terms(
    ctx: ActionContext,
    *,
    chevalier: int | None,
    chevalier_name: str,
    mercy: str,
    opens_mounted: bool = False,
    rounds: int | None = None,
) -> None:
    """Set the Chevalier d'Honneur and the melee's options. This is allowed during the fight."""
    ctx.require_dm()
    melee = MeleeState(TournamentState(ctx.scope))
    require_muster(melee)
    if melee.is_over:
        raise Refused("The melee is over.")
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise InvalidInput(f"An exchange has from 1 to {MAX_ROUNDS} rounds.")
    knight = None if chevalier is None else melee.state.knight(chevalier)
    if knight and melee.turn and knight.id in melee.fighters:
        raise Refused(f"{knight} has taken a side.")
    if mercy == Muster.Mercy.PLAYER and not (knight and knight.is_played):
        raise InvalidInput(
            "For a phone to hold the lance, the Chevalier must be a player's knight."
        )
    ctx.log(f"{knight or chevalier_name} is the Chevalier d'Honneur.")
    if chevalier in melee.sides:
        ctx.write(Participant(knight_id=chevalier))
    ctx.write(
        Muster(
            chevalier_id=chevalier,
            chevalier_name=chevalier_name,
            mercy=Muster.Mercy(mercy),
            opens_mounted=opens_mounted,
            rounds=rounds,
        )
    )


def _require_unstarted_melee(ctx: ActionContext) -> MeleeState:
    ctx.require_dm()
    melee = MeleeState(TournamentState(ctx.scope))
    if not ctx.settings.melee:
        raise Refused("The melee is turned off under Settings.")
    if melee.turn:
        raise Refused("The melee is over." if melee.is_over else "The melee has begun.")
    return melee
