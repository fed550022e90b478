"""A knight's order for the coming exchange, his own dice for it, and forbidden blows."""

from collections.abc import Sequence

from lists.actions.judges import judge_foul
from melee.actions.fight import present
from melee.actions.turns import raging
from melee.models import GivenOrder, OwnDice
from melee.rules.fighters import Fighter, Status
from melee.rules.orders import MOST_ON_ONE, Kind, Order, why_not
from melee.state import Melee
from tourney.core.acts import Act, action
from tourney.core.refusals import Impossible, Refused
from tourney.core.rules.customs import Penalty
from tourney.core.rules.dice import D20, ImpossibleRoll

MAX_DICE = 100

# What attacking a knight who is off the field is called, what it earns, and the warning against it.
FORBIDDEN = {
    Status.SPARED: (
        "Attacking a knight under the kerchief of mercy",
        Penalty.DISQUALIFICATION,
        "{} is under the kerchief of mercy. To attack is to be disqualified at once.",
    ),
    Status.REFUGE: (
        "Attacking a knight in the list",
        Penalty.WARNING,
        "{} is in the list, where nobody fights. To attack is a foul.",
    ),
}


@action
def give_order(
    act: Act,
    *,
    number: int,
    knight: int,
    kind: Kind,
    target: int | None = None,
    warned: bool = False,
) -> None:
    """An attack on a protected foe is refused with a warning, unless he is `warned` already."""
    act.require_seat(knight)
    melee = raging(act, number)
    foe = melee.fighters.get(target or 0)
    if kind is Kind.ATTACK and foe and foe.status in FORBIDDEN:
        if not warned:
            raise Refused(forbidden(melee, present(melee, knight), foe.id)[2])
        strike_the_protected(act, knight=knight, target=foe.id)
        return
    if not (fighter := melee.fighters.get(knight)):
        raise Refused("That knight is not in the melee.")
    order = Order(kind, target if kind.has_a_target else None)
    names = {"me": melee.names[knight], "target": melee.names.get(order.target or 0, "")}
    if reason := why_not(melee.fighters, fighter, order):
        raise Refused(reason.format(**names))
    rivals = [k for k, other in melee.orders.items() if other == order and k != knight]
    if kind is Kind.ATTACK and len(rivals) >= MOST_ON_ONE:
        raise Refused(f"Three are set on {names['target']} already, and no more can reach.")
    act.record(f"{names['me']} will {kind} {names['target']}".strip() + ".")
    act.write(GivenOrder(exchange=number, knight_id=knight, kind=kind, target_id=order.target))


@action
def roll_own_dice(
    act: Act, *, number: int, knight: int, attack: Sequence[int], damage: Sequence[int] = ()
) -> None:
    act.require_seat(knight)
    melee = raging(act, number)
    fighter = present(melee, knight)
    if not 0 < len(attack) + len(damage) <= MAX_DICE:
        raise Impossible(f"Give from 1 to {MAX_DICE} dice.")
    try:
        checked = [D20.check(die) for die in attack], [fighter.weapon.check(die) for die in damage]
    except ImpossibleRoll as error:
        raise Impossible(str(error)) from None
    rolled = " and ".join(", ".join(map(str, dice)) for dice in checked if dice)
    act.record(f"{melee.names[knight]} rolls {rolled} for exchange {number}.")
    act.write(OwnDice(exchange=number, knight_id=knight, attack=checked[0], damage=checked[1]))


@action
def strike_the_protected(act: Act, *, knight: int, target: int) -> None:
    """Done knowingly, after the warning. The marshals stop the blow, and the judges act at once."""
    act.require_seat(knight)
    melee = raging(act)
    name, penalty, _ = forbidden(melee, present(melee, knight), target)
    judge_foul(act, knight=knight, name=name, penalty=penalty)


def forbidden(melee: Melee, fighter: Fighter, target: int) -> tuple[str, Penalty, str]:
    foe = melee.fighters.get(target)
    if not foe or foe.side is fighter.side or foe.status not in FORBIDDEN:
        raise Refused("That is no foe under protection.")
    name, penalty, warning = FORBIDDEN[foe.status]
    return name, penalty, warning.format(melee.names[target])
