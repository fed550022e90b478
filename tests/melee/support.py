"""Sets up melees for tests: a bare field for the rules, and a whole tournament's."""

from itertools import product

from knights.rules.adnd.tables import Weapon
from lists.actions.days import close_lists
from lists.systems.registry import SYSTEMS
from lists.systems.sides import Side
from melee.actions.fight import cast_die
from melee.actions.muster import move_to_side, muster, set_terms
from melee.actions.orders import give_order
from melee.rules.field import Field
from melee.rules.fighters import Fighter
from melee.rules.moves import Fight, make_move
from melee.rules.muster import SUGGESTED_EXCHANGES, rounds_per_exchange
from melee.rules.plans import Order, Plan
from melee.rules.rounds import DieKey
from melee.selectors.state import MeleeState
from tests.support.factories import sheet

WITH_BLOWS = [key for key, system in SYSTEMS.items() if system.blows]


def fighter(own_sheet, rules="adnd1", number=1, side=Side.RED, weapon=Weapon.LONG_SWORD, **state):
    system = SYSTEMS[rules]
    figures = system.blows.figures(own_sheet, weapon, system.options())
    state = {"hp": figures.hp, "plate": figures.plate, "renown": own_sheet.level} | state
    return Fighter(
        most_wounds=own_sheet.hit_points - 1, id=number, side=side, figures=figures, **state
    )


def field_of(reds=1, blues=1, **hp):
    """Draw up plain fighters, reds from id 1 and blues from 11. `k11=5` gives knight 11 five hp."""
    ids = [(n, Side.RED) for n in range(1, reds + 1)]
    ids += [(n, Side.BLUE) for n in range(11, blues + 11)]
    field = Field("adnd1", [fighter(sheet(), number=n, side=side) for n, side in ids])
    for name, left in hp.items():
        field[int(name[1:])].hp = left
    return field


def fixed_dice(field, hitters):
    """Make the dice by which `hitters` always hit for 5, and the others always miss."""
    return {
        DieKey(number, f.id, 1, Side.RED, purpose): value
        for number, f in product(range(1, 31), field)
        for purpose, value in {"attack": 20 if f.id in hitters else 1, "damage": 5}.items()
    }


def fight(field, orders=None, hitters=(), rounds=1, **plan):
    given = tuple(Order(knight, *order) for knight, order in (orders or {}).items())
    move = Fight(Plan(field.next_exchange, rounds, 1, given, **plan))
    return make_move(field, move, fixed_dice(field, hitters))


def fight_out(field, rng):
    rounds = rounds_per_exchange(field)
    while not field.ended:
        plan = Plan(field.next_exchange, rounds, rng.getrandbits(32), grants_mercy=True)
        yield from make_move(field, Fight(plan), {})
        is_long = field.rounds_fought >= SUGGESTED_EXCHANGES * rounds
        field.judge(is_time=is_long and not field.empty_sides and not field.ended)


def melee(cast):
    return MeleeState(cast.state)


def draw_up(cast, red=(), blue=(), **terms):
    close_lists(cast.dm)
    muster(cast.dm)
    for side, host in zip(Side, (red, blue), strict=True):
        for knight in host:
            if melee(cast).field[knight].side is not side:
                move_to_side(cast.dm, knight=knight, side=side)
    usual = {"chevalier": None, "chevalier_name": "Sir Kay", "mercy": "dm", "rounds": 1}
    set_terms(cast.dm, **usual | terms)


def order(cast, knight, kind, target=None, **more):
    number = melee(cast).number
    give_order(cast.player(knight), number=number, knight=knight, kind=kind, target=target, **more)


def roll(cast, knight, *values):
    """Answer the dice that a knight owes, in turn, as the DM."""
    for value in values:
        now = melee(cast)
        cast_die(cast.dm, number=now.number, key=now.awaited[knight].key, value=value)
