"""Mustering the two hosts."""

from knights.rules.naming import new_name
from lists.actions.matches import require_free_lists
from lists.field import Field
from melee.models import Muster
from melee.rules.muster import MAX_ROUNDS, divide
from melee.state import Melee
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.prompts import Side
from tourney.core.steering import follow_again


@action
def muster(act: Act) -> None:
    """Draw two sides of equal strength from all who may enter; or draw them again."""
    melee = _unbegun(act)
    if not melee.field.is_closed:
        raise Refused("The melee follows the jousts. Close the lists first.")
    require_free_lists(melee.field)
    old = melee.muster or Muster(
        chevalier_name=new_name(
            act.rng, female=act.rng.random() < 0.4, titled=True, taken=melee.names.values()
        )
    )
    knights = [knight for knight in melee.eligible if knight.id != old.chevalier_id]
    clerics = {knight.id for knight in knights if melee.is_cleric(knight)}
    sides = divide([melee.fighter(knight) for knight in knights], clerics, act.rng)
    if not all(sides):
        raise Refused("Too few may enter to make two sides.")
    act.record(f"The melee is mustered, {len(sides[0])} against {len(sides[1])}.")
    act.write(old.restated(sides=sides))
    follow_again(act)


@action
def move_to_side(act: Act, *, knight: int, side: Side | None = None) -> None:
    """With no side he stands out. A cleric joins the other clerics, or takes them with him."""
    melee = _unbegun(act)
    old, who = mustered(melee), melee.field.knight(knight)
    moving = [knight]
    if side is not None:
        if reason := melee.why_unfit(who):
            raise Refused(reason)
        if knight == old.chevalier_id:
            raise Refused("The Chevalier d'Honneur fights for neither side.")
        if melee.is_cleric(who):
            others = (melee.field.knights[k] for host in old.sides for k in host if k != knight)
            moving += [other.id for other in others if melee.is_cleric(other)]
    sides = [
        [k for k in old.sides[s] if k not in moving] + (moving if s is side else []) for s in Side
    ]
    if [set(host) for host in sides] == [set(host) for host in old.sides]:
        raise Refused(f"{who} is there already.")
    where = "stands out of the melee" if side is None else f"joins the {side.colour} side"
    act.record(f"{who} {where}{', with the other clerics' * (len(moving) > 1)}.")
    act.write(old.restated(sides=sides))


@action
def set_terms(
    act: Act,
    *,
    chevalier: int | None,
    chevalier_name: str,
    mercy: str,
    opens_mounted: bool = False,
    rounds: int | None = None,
) -> None:
    """The lance of mercy can change hands, and an exchange its length, even in the fight."""
    act.require_dm()
    melee = Melee(Field(act.sight))
    old = mustered(melee)
    if melee.is_over:
        raise Refused("The melee is over.")
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise Impossible(f"An exchange has from 1 to {MAX_ROUNDS} rounds.")
    knight = None if chevalier is None else melee.field.knight(chevalier)
    if knight and melee.turn and knight.id in melee.fighters:
        raise Refused(f"{knight} has taken a side.")
    if mercy == Muster.Mercy.PLAYER and not (knight and knight.is_played):
        raise Impossible("For a phone to hold the lance, the Chevalier must be a player's knight.")
    act.record(f"{knight or chevalier_name} is the Chevalier d'Honneur.")
    act.write(
        Muster(
            sides=[[k for k in host if k != chevalier] for host in old.sides],
            chevalier_id=chevalier,
            chevalier_name=chevalier_name,
            mercy=Muster.Mercy(mercy),
            opens_mounted=opens_mounted,
            rounds=rounds,
        )
    )


def mustered(melee: Melee) -> Muster:
    if not melee.muster:
        raise Refused("The melee has not been mustered.")
    return melee.muster


def _unbegun(act: Act) -> Melee:
    act.require_dm()
    melee = Melee(Field(act.sight))
    if not act.customs.melee:
        raise Refused("By this tournament's customs no melee is held.")
    if melee.turn:
        raise Refused("The melee is over." if melee.is_over else "The melee has begun.")
    return melee
