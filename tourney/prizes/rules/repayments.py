"""Calculates how repayments pass along a chain of debtors."""

from collections import Counter
from collections.abc import Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

Debts = Mapping[tuple[int, int | None], int]
"""This maps a debtor and a creditor to the gold owed. The creditor `None` is the host."""


class Repayment(NamedTuple):
    debtor: int
    creditor: int | None
    gold: int
    is_set_off: bool = False
    """True if the debt was part of a circle, and so shrinks without any gold changing hands."""


def repayments(debts: Debts, purses: Mapping[int, int], paid: Collection[int]) -> list[Repayment]:
    """Plan repayments by those just `paid`, then by their creditors. Only `purses` repay."""
    owed = Counter({pair: gold for pair, gold in debts.items() if pair[0] in purses})
    found: list[Repayment] = []
    order = _debtors_first(owed, found)
    gold_of, has_new_gold = Counter[int | None](dict(purses.items())), set[int | None](paid)
    for debtor, creditor in sorted(+owed, key=lambda pair: order.index(pair[0])):
        if debtor in has_new_gold and (gold := min(owed[debtor, creditor], gold_of[debtor])):
            found.append(Repayment(debtor, creditor, gold))
            gold_of.update({debtor: -gold, creditor: gold})
            has_new_gold.add(creditor)
    return found


def _debtors_first(owed: Counter[tuple[int, int | None]], found: list[Repayment]) -> list[int]:
    """Put each debtor before his creditors, setting off any circle of debts that prevents it."""
    while True:
        sorter = TopologicalSorter[int]()
        for debtor, creditor in +owed:
            sorter.add(debtor)
            if creditor is not None:
                sorter.add(creditor, debtor)
        try:
            return list(sorter.static_order())
        except CycleError as error:
            circle = list(pairwise(error.args[1]))
            gold = min(owed[pair] for pair in circle)
            owed.subtract(dict.fromkeys(circle, gold))
            found += [Repayment(*pair, gold, is_set_off=True) for pair in circle]
