"""Tests how the board shows a pass: its pictures, its sounds and the herald's lines."""

import re
from collections import Counter
from itertools import combinations

import pytest
from django.test import Client

from knights.heraldry import PLAIN, Arms
from knights.heraldry.liveries import liveries
from lists.actions.match.bouts import run_bouts
from lists.actions.match.dice import ride_pass
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, Cast
from tests.support.server import ROOT
from tests.support.systems import ONE_OF_EACH
from tourney.core.live import board_control
from tourney.engine.settings import LanceHead
from tourney.web.public.herald import Herald

BOTH_SHIVER = (20, 20, 3, 3, 20, 20, 1, 1)
MOUNTED = [key for key, system in ONE_OF_EACH.items() if system.is_mounted]


def on_stage(cast):
    public = cast.public
    return public.match_in_progress or public.last_match


def watch(cast, clock):
    """Collect each picture that the board shows until it has caught up."""
    seen = [on_stage(cast)]
    while cast.scope.reveal.held:
        clock(0.5)
        if (match := on_stage(cast)) != seen[-1]:
            seen.append(match)
    return seen


def test_the_articles_pass_beat_by_beat(cast, clock):
    board_control.set_pace(cast.dm, pace="stately")
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    beats = {m.beat: (*(r.props for r in m.riders), m.sounds) for m in watch(cast, clock)}
    assert beats == {
        "1.1": ((), (), ("hooves",)),
        "1.2": (("struck",), ("struck",), ("crash", "dice")),
        "1.3": (("struck",), ("struck",), ("crash", "dice")),
        "1.4": ((), ("falling",), ("dice", "fall")),
        "1.5": ((), (), ("dice",)),
        "1.6": (("splintering",), (), ("dice", "splinters")),
        "1.8": ((), (), ("fanfare",)),
    }


@pytest.mark.parametrize("rules", MOUNTED)
def test_in_every_system_the_beats_only_go_forward_and_the_lines_vary(db, clock, rules):
    cast = Cast(rules=rules)
    match = cast.call()
    board_control.set_pace(cast.dm, pace="stately")
    seen = [on_stage(cast)]
    for number in (1, 2):
        if cast.state.in_progress:
            ride_pass(cast.dm, match=match, number=number)
            seen += [match for match in watch(cast, clock) if match != seen[-1]]
    beats = [tuple(map(int, m.beat.split("."))) for m in seen]
    assert beats == sorted(set(beats))
    charges = [m.words for m in seen if m.moment == "charge"]
    assert len(set(charges)) == len(charges) == seen[-1].number


def test_during_the_charge_the_public_knows_the_numbers_needed_but_not_the_dice(cast, clock):
    board_control.set_pace(cast.dm, pace="stately")
    ride_pass(cast.dm, match=cast.call(), number=1)
    charge = on_stage(cast)
    dice = [(d.label, d.target, d.value, d.good, d.verdict) for r in charge.riders for d in r.dice]
    assert charge.moment == "charge"
    assert dice == [("Attack", 9, None, None, ""), ("Attack", 11, None, None, "")]


def test_a_fourth_lance_and_a_double_fall_are_announced(cast):
    match = cast.call()
    cast.type_dice(match, *BOTH_SHIVER * 2)
    assert (on_stage(cast).banner, on_stage(cast).story[:7]) == ("", "Either ")
    cast.type_dice(match, *BOTH_SHIVER)
    assert on_stage(cast).banner == "The fourth lance"
    cast.type_dice(match, 20, 20, 3, 3)
    assert "The fourth lance" in Client().get(cast.board).text
    cast.type_dice(match, 1, 1, 1, 1, 20, 20)
    assert on_stage(cast).banner == "A double fall"


def test_two_riders_never_wear_the_same_cloth():
    coats = [PLAIN, *map(Arms.parse, ["vert-pall-or", "vert-pall-argent", "argent-pall-vert"])]
    for red, blue in [*combinations(coats, 2), (PLAIN, PLAIN)]:
        reds, blues = liveries(red, blue)
        assert reds.cloth != blues.cloth
        assert ({*reds}, {*blues}) == ({red.colour, red.metal}, {blue.colour, blue.metal})


def test_the_herald_remembers_a_grudge_and_forgets_it_when_it_is_undone(cast):
    cast.beat(cast.odo, cast.maud)
    match = cast.call(cast.maud, cast.odo)
    grudge = "Sir Odo won their last meeting, and Dame Maud has thought of little else."
    assert [grudge in Client().get(cast.board).text for _ in range(2)] == [True, True]
    declare_result(cast.dm, match=match, winner=Side.RED)
    assert on_stage(cast).story == "Dame Maud has settled the score."
    cast.undo()
    assert on_stage(cast).story == grudge


@pytest.mark.parametrize(("days", "is_last"), [(1, True), (2, False)])
def test_a_last_chance_counts_the_days_and_matches_that_are_left(cast, days, is_last):
    cast.change_settings(joust_days=days, matches_a_day=2)
    cast.beat(cast.allycia, cast.odo)
    cast.beat(cast.allycia, cast.scud)
    match = cast.call(cast.maud, cast.odo)
    assert ("All or nothing for Dame Maud" in on_stage(cast).story) is is_last
    declare_result(cast.dm, match=match, winner=Side.BLUE)
    assert ("hopes of Dame Maud" in on_stage(cast).story) is is_last


def test_in_a_run_of_bouts_the_herald_knows_those_gone_by_and_none_to_come(cast, clock):
    cast.change_settings(matches_a_day=None, retire_at=0)
    for foe in (cast.maud, cast.enter(), cast.enter()):
        cast.book(cast.odo, foe, LanceHead.BLUNT)
    board_control.set_pace(cast.dm, pace="stately")
    run_bouts(cast.dm)
    going_by = [match.story for match in watch(cast, clock)]
    state = cast.state
    assert going_by == [Herald(state, bout).after(bout.outcome) for bout in state.ridden]
    assert len(set(going_by)) == 3


def test_no_two_of_the_boards_scenes_claim_one_class_name():
    """The stylesheets share a page, so a shared class name would restyle the other's scene."""
    names = ("board", "stands", "board-all-lists", "melee", "melee-figures")
    sheets = [ROOT / "static" / "css" / f"{name}.css" for name in names]
    claims = Counter(
        name
        for sheet in sheets
        for name in {*re.findall(r"^\.([\w-]+) \{", sheet.read_text(encoding="utf-8"), re.M)}
    )
    assert claims
    assert [name for name, count in claims.items() if count > 1] == []
