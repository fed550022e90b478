"""Tests that a whole bracket shows every pairing once, with no two slots in one place."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from lists.formats.bracket import Facts, Ride
from lists.formats.stages import build
from tourney.engine.settings import Format
from tourney.web.brackets.reader import BracketReader
from tourney.web.brackets.trees import Look, facing_tree
from tourney.web.brackets.whole import whole_bracket

SIZES = [2, 3, 4, 13, 32, 33, 64, 65, 256]


def knight(number):
    return SimpleNamespace(id=number, name=f"Seed {number}")


def drawn(format_, size, wins=0, **more):
    """Build a bracket in which the lower seed has won each of the first so many pairings."""
    bracket = build(Facts(Format(format_), {n: n for n in range(1, size + 1)}, **more))
    for match in range(1, wins + 1):
        pairing = next(p for p in bracket.pairings if p.needs_a_match)
        ride = Ride(match, pairing.knights, winner=max(pairing.riders))
        bracket = build(replace(bracket.facts, rides={**bracket.facts.rides, pairing.key: [ride]}))
    return bracket


def numbers(style):
    return {name: float(value) for name, value in re.findall(r"--(\w+):([-\d.]+)", style)}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("format_", ["knockout", "double"])
def test_each_pairing_has_both_of_its_slots_drawn_once(format_, size):
    bracket = drawn(format_, size, third_place=True)
    whole = whole_bracket(bracket, knight)
    forks = [fork for _, tree in whole.trees for wing in tree.wings for fork in wing.forks]
    slots = Counter(f.meeting.pairing.key for f in forks if f.meeting for _ in f.tines)
    slots.update(meeting.pairing.key for meeting in whole.closing for _ in meeting.slots)
    assert slots == dict.fromkeys(bracket.by_key, 2)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("format_", ["knockout", "double"])
def test_the_slots_of_a_column_are_a_row_apart_and_inside_their_wing(format_, size):
    for _, tree in whole_bracket(drawn(format_, size), knight).trees:
        for wing in tree.wings:
            boxes = [numbers(fork.box) for fork in wing.forks]
            for x in {box["x"] for box in boxes}:
                column = [box for box in boxes if box["x"] == x]
                lines = [y for b in column for y in {b["y"], b["y"] + b["h"]}]
                edges = [-50 / wing.rows, *sorted(lines), 100 + 50 / wing.rows]
                assert min(b - a for a, b in pairwise(edges)) > 100 / wing.rows - 0.05


@pytest.mark.parametrize(("size", "wings"), [(32, [1]), (64, [2]), (256, [2, 2, 2, 2, 1])])
def test_a_large_knockout_is_folded_and_then_cut_up(size, wings):
    trees = whole_bracket(drawn("knockout", size), knight).trees
    assert [len(tree.wings) for _, tree in trees] == wings


def test_only_a_fresh_winner_arrives_and_he_comes_from_his_own_line():
    bracket = drawn("knockout", 8, wins=2)
    reader, looks = BracketReader(bracket, knight), [Look.NAMED, Look.BADGE, Look.BADGE]
    left, _ = facing_tree(reader, bracket.by_key["F1.1"], looks, fresh=["W1.2"]).wings
    [(slot, arrival)] = [tine for fork in left.forks for tine in fork.tines if tine.arrival]
    assert slot.knight.id == 5
    assert numbers(arrival) == {"dx": -60, "dy": 12.5}


def test_a_pool_has_each_knights_foe_and_result_for_every_round():
    [chart] = whole_bracket(drawn("round-robin", 3, wins=1), knight).charts
    cells = {
        line.knight.id: [cell and (cell.foe.knight.id, cell.own.fate) for cell in line.cells]
        for line in chart.lines
    }
    assert cells == {
        1: [None, (3, ""), (2, "")],
        2: [(3, "lost"), None, (1, "")],
        3: [(2, "won"), (1, ""), None],
    }


def test_a_pairing_has_the_address_that_the_hook_gives_it():
    whole = whole_bracket(drawn("knockout", 4), knight, lambda pairing: f"/{pairing.key}/")
    [(_, tree)] = whole.trees
    addresses = [fork.meeting.address for fork in tree.wings[0].forks if fork.meeting]
    assert addresses == ["/W1.1/", "/W1.2/", "/F1.1/"]
