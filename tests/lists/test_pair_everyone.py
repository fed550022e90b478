"""Tests pairing everyone: who is left out, and how matches are shared among lists."""

from collections import Counter

import pytest

from knights.actions.roster import add_knights
from lists.actions.booking import pair_everyone
from lists.actions.challenges import issue_challenge
from lists.actions.entry import admit_everyone
from lists.actions.match.attempts import call_match
from lists.actions.match.overrides import declare_result
from lists.selectors.eligibility import fresh_foes
from lists.selectors.pairing import open_slots
from lists.systems.sides import Side
from tests.support.cast import Cast
from tests.support.factories import KnightDraftFactory
from tests.support.systems import ONE_OF_EACH
from tourney.core.errors import Refused
from tourney.engine.settings import LanceHead


def enter(cast, count):
    knights = add_knights(cast.dm, arrivals=KnightDraftFactory.build_batch(count))
    admit_everyone(cast.dm)
    return knights


def ride_booked_matches(cast):
    for match in cast.state.queue:
        call_match(cast.dm, match=match.id)
        declare_result(cast.dm, match=match.id, winner=Side.RED)


def matches_each(cast):
    return Counter(knight for match in cast.state.matches for knight in match.knights)


def repeats(cast):
    pairs = [frozenset(match.knights) for match in cast.state.matches]
    return len(pairs) - len(set(pairs))


@pytest.mark.parametrize("rules", ONE_OF_EACH)
def test_the_players_slots_are_left_to_them(db, rules):
    cast = Cast(rules=rules)
    pair_everyone(cast.dm)
    assert [set(match.knights) for match in cast.state.queue] == [{cast.odo, cast.maud}]


def test_foes_are_kept_for_every_challenge_that_the_players_may_make(cast):
    enter(cast, 8)
    pair_everyone(cast.dm)
    assert (len(cast.state.queue), open_slots(cast.state)) == (12, [])
    for player in (cast.allycia, cast.scud):
        for _ in range(3):
            foe = next(k for k in fresh_foes(cast.state, cast.knight(player)) if not k.is_played)
            issue_challenge(
                cast.player(player), challenger=player, foe=foe.id, lances=LanceHead.BLUNT
            )
    assert (list(matches_each(cast).values()), repeats(cast)) == ([3] * 12, 0)


def test_when_asked_it_pairs_the_players_with_the_foes_kept_for_them(cast):
    enter(cast, 8)
    pair_everyone(cast.dm)
    pair_everyone(cast.dm, players=True)
    assert (list(matches_each(cast).values()), repeats(cast)) == ([3] * 12, 0)


@pytest.mark.parametrize(("riders", "lists", "cap"), [(64, 3, 1), (10, 2, 3), (8, 2, 5)])
def test_splitting_a_class_among_lists_costs_no_match_and_repeats_none(cast, riders, lists, cap):
    cast.change_settings(lists=lists, matches_a_day=cap)
    enter(cast, riders - 4)
    pair_everyone(cast.dm, players=True)
    assert (len(cast.state.queue), repeats(cast)) == (riders * cap // 2, 0)


def test_a_pair_on_one_list_waits_for_fresh_foes_from_the_other(cast):
    cast.change_settings(lists=2)
    cast.book()
    cast.book(cast.odo, cast.maud)
    with pytest.raises(Refused, match="until some of the booked matches are ridden"):
        pair_everyone(cast.dm, players=True)
    ride_booked_matches(cast)
    pair_everyone(cast.dm, players=True)
    assert (len(cast.state.matches), repeats(cast)) == (6, 0)


def test_a_knight_alone_on_his_list_is_not_left_without_foes(cast):
    cast.change_settings(lists=2)
    one, two = enter(cast, 2)
    cast.beat(cast.scud, one)
    cast.beat(cast.scud, two)
    cast.book(cast.allycia, cast.scud)
    cast.book(cast.odo, one)
    cast.book(cast.odo, cast.maud)
    cast.book(cast.maud, two)
    pair_everyone(cast.dm, players=True)
    ride_booked_matches(cast)
    pair_everyone(cast.dm, players=True)
    assert (list(matches_each(cast).values()), repeats(cast)) == ([3] * 6, 0)
