"""Tests how debts are offset and repaid along a chain."""

from tourney.prizes.rules.repayments import Repayment, repayments

HOST = None


def test_gold_passes_down_a_chain_whatever_the_order_of_the_debts():
    debts = {(1, HOST): 500, (2, 1): 70, (3, 2): 100}
    assert repayments(debts, {1: 0, 2: 0, 3: 80}, paid={3}) == [
        Repayment(3, 2, 80),
        Repayment(2, 1, 70),
        Repayment(1, HOST, 70),
    ]


def test_only_those_who_were_paid_repay_and_never_a_player():
    debts = {(1, 2): 50, (2, 3): 50, (4, 3): 50}
    assert repayments(debts, {1: 60, 4: 60}, paid={1}) == [Repayment(1, 2, 50)]


def test_a_circle_of_debts_is_set_off_before_any_gold_moves():
    debts = {(1, 2): 900, (2, 3): 700, (3, 1): 700}
    *circle, payment = repayments(debts, {1: 1, 2: 0, 3: 0}, paid={1})
    assert sorted(circle) == [Repayment(*pair, 700, is_set_off=True) for pair in debts]
    assert payment == Repayment(1, 2, 1)
