"""Tests which orders are legal, and those that knights choose for themselves."""

from random import Random

import pytest

from melee.rules.fighters import Status
from melee.rules.orders import attacks, movements, why_not
from melee.rules.plans import Kind, Order, name_exchange
from tests.melee.support import field_of

ATTACK, AID, GUARD, RETIRE, RETURN, YIELD = Kind


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (Order(9, RETIRE), "That knight is not in the melee."),
        (Order(2, ATTACK, 11), "{me} is captured, and out of the fight."),
        (Order(3, ATTACK, 11), "The DM has fought this exchange for {me}."),
        (Order(4, ATTACK, 11), "{me} is in the refuge, and must return first."),
        (Order(1, RETURN), "{me} is on the field already."),
        (Order(1, YIELD), "Nobody is fighting {me} to yield to."),
        (Order(1, GUARD, 1), "Choose another knight of the melee."),
        (Order(1, ATTACK, 3), "{target} is an ally."),
        (Order(1, AID, 11), "{target} is a foe."),
        (Order(11, ATTACK, 2), "{target} is captured."),
        (Order(11, ATTACK, 3), "{target} is fighting on paper."),
    ],
)
def test_an_unlawful_order_is_refused_with_the_reason(order, why):
    field = field_of(4, 1)
    field[2].status, field[3].is_on_paper, field[4].status = Status.CAPTURED, True, Status.REFUGE
    assert why_not(field, order) == why


def test_a_single_combat_has_no_refuge():
    field = field_of()
    field.is_duel = True
    assert "only attack or yield" in why_not(field, Order(1, RETIRE))


def test_the_badly_hurt_retire_unless_they_are_the_last_and_the_rested_return():
    field = field_of(4, 1, k2=19, k3=20, k4=12, k11=12)
    field[2].status = field[3].status = Status.REFUGE
    assert movements(field, []) == [Order(3, RETURN), Order(4, RETIRE)]


def test_the_best_seek_each_other_and_some_of_the_lesser_aid_or_guard_them():
    field = field_of(9, 9)
    field[2].renown = field[13].renown = 20
    orders = {order.knight: order for order in attacks(field, [], Random(1))}
    assert (orders[2].target, orders[13].target) == (13, 2)
    assert {order.kind for order in orders.values()} == {ATTACK, AID, GUARD}


def test_orders_and_exchanges_are_put_into_words():
    orders = Order(1, GUARD, 2), Order(1, YIELD)
    assert [order.text({2: "Kay"}) for order in orders] == ["guard Kay", "yield"]
    assert [name_exchange(0), name_exchange(2)] == ["the charge", "exchange 2"]


def test_a_knight_whose_only_foe_fights_on_paper_gets_no_order():
    field = field_of(2, 1)
    field[1].is_on_paper = field[11].is_on_paper = True
    assert attacks(field, [], Random(1)) == []
