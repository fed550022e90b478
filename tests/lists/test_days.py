"""Tests practice, heats, the running order, non-player bouts and nights."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from knights.actions.healing import set_condition
from knights.actions.roster import add_knights, generate_knights
from knights.rules.particulars import Particulars
from lists.actions.booking import move_match, pair_everyone
from lists.actions.challenges import accept_challenge, issue_challenge
from lists.actions.days import Healing, Mending, close_lists, end_day
from lists.actions.entry import admit_everyone
from lists.actions.match.attempts import call_off
from lists.actions.match.bouts import run_bouts
from lists.actions.match.corrections import correct_result
from tests.support.factories import KnightDraftFactory, sheet
from tourney.core.errors import Refused
from tourney.core.live import board_control
from tourney.engine.settings import LanceHead
from tourney.web.files.results import results


@pytest.fixture
def unknowns(cast):
    cast.change_settings(practice_days=1)
    about = Particulars(newcomer=True)
    arrivals = [KnightDraftFactory(sheet=sheet(level=level), particulars=about) for level in (4, 5)]
    knights = add_knights(cast.dm, arrivals=arrivals)
    admit_everyone(cast.dm)
    return knights


def test_practice_scores_nothing(cast, unknowns):
    cast.beat(cast.allycia, cast.scud)
    assert cast.record(cast.allycia) == (0, 0)
    assert results(cast.public)["matches"][0]["kind"] == "practice"


def test_a_knight_practises_with_a_friend_of_any_class(cast, unknowns):
    friend = cast.enter(level=13)
    touch = {"challenger": cast.allycia, "foe": friend, "lances": LanceHead.BLUNT}
    with pytest.raises(Refused, match="only with equals and friends"):
        issue_challenge(cast.player(cast.allycia), **touch)
    cast.revise(friend, is_player=True)
    challenge = issue_challenge(cast.player(cast.allycia), **touch)
    accept_challenge(cast.player(friend), challenge=challenge.pk)
    cast.enter()
    assert [match.kind for match in cast.state.queue] == ["practice"]
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    with pytest.raises(Refused, match="rides as Cavalier Commander"):
        cast.book(cast.allycia, friend)


def test_a_match_that_is_called_off_after_a_blow_is_no_day_of_rest(cast):
    match = cast.call()
    cast.type_dice(match, 12, 1, 5)
    call_off(cast.dm, match=match)
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    assert cast.knight(cast.scud).hp == 66 - 17


def test_the_renowned_ride_no_heats(cast, unknowns):
    with pytest.raises(Refused, match="rides no heat"):
        cast.book(cast.allycia, unknowns[1])


def test_a_heat_places_its_winner_in_the_higher_class(cast, unknowns):
    cast.beat(*unknowns)
    assert [cast.knight(k).jousting_class for k in unknowns] == ["Knight Bachelor", "Esquire"]
    assert not any(cast.knight(knight).is_unplaced for knight in unknowns)


def test_a_corrected_heat_places_them_again(cast, unknowns):
    heat = cast.beat(*unknowns)
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    correct_result(cast.dm, match=heat, winner=None)
    assert [cast.knight(k).jousting_class for k in unknowns] == ["Esquire", "Knight Bachelor"]


def test_an_upset_in_a_heat_moves_nobody_more_than_one_class(cast, unknowns):
    cast.revise(unknowns[1], sheet=sheet(level=14))
    cast.beat(*unknowns)
    assert [cast.knight(k).jousting_class for k in unknowns] == ["Knight Bachelor", "Cavalier"]


def test_when_practice_ends_its_matches_lapse_and_unknowns_are_placed_by_level(cast, unknowns):
    pair_everyone(cast.dm, players=True)
    assert sorted(match.kind for match in cast.state.queue) == ["heat", "practice", "practice"]
    end_day(cast.dm, day=1, healing=Healing.BOOK)
    assert cast.state.queue == []
    cast.book(cast.allycia, unknowns[1])
    assert cast.state.queue[0].kind == "joust"


def test_the_dms_own_order_is_never_re_sorted(cast):
    first, second = cast.book(), cast.book(cast.allycia, cast.odo)
    move_match(cast.dm, match=second, place=1)
    pair_everyone(cast.dm, players=True)
    assert [match.id for match in cast.state.queue][:2] == [second, first]


def test_pairing_everyone_leaves_accepted_and_booked_matches_in_their_places(cast):
    for _ in range(6):
        cast.enter(level=7)
    cast.book(cast.odo, cast.maud)
    issue_challenge(cast.dm, challenger=cast.allycia, foe=cast.odo, lances=LanceHead.SHARP)
    cast.book(cast.maud, cast.enter(level=5))
    booked = cast.state.queue
    pair_everyone(cast.dm, players=True)
    assert (len(booked), len(cast.state.queue)) == (3, 16)
    assert cast.state.queue[:3] == booked


def test_pairing_everyone_again_rearranges_only_the_bouts_behind_the_last_player(cast):
    finest = {cast.enter(level=14), cast.enter(level=14)}
    pair_everyone(cast.dm, players=True)
    first = cast.state.queue
    last = max(n for n, match in enumerate(first) if not cast.state.is_bout(match))
    cast.enter(level=1), cast.enter(level=1)
    pair_everyone(cast.dm, players=True)
    assert cast.state.queue[: last + 1] == first[: last + 1]
    assert set(cast.state.queue[-1].knights) == finest


def test_one_action_runs_the_bouts_up_to_the_next_players_match(cast):
    third = cast.enter("Sir Ivo", hp=200)
    for pair in [
        (cast.odo, third),
        (cast.maud, third),
        (cast.allycia, cast.odo),
        (cast.odo, cast.maud),
    ]:
        cast.book(*pair, "blunt")
    run_bouts(cast.dm)
    assert (len(cast.state.ridden), len(cast.state.queue)) == (2, 2)
    assert [("Sir Ivo" in line) for line in cast.last_log_text.splitlines()] == [True, True]
    first, second = (cast.replay(match.id) for match in cast.state.ridden)
    assert second.attempt.riders[1]["harm"] == first.result.tolls[1]
    with pytest.raises(Refused, match="No non-player bout"):
        run_bouts(cast.dm)


def test_a_badly_hurt_non_player_knight_retires(cast):
    cast.book(cast.odo, cast.maud)
    set_condition(cast.dm, knight=cast.odo, hp=12)
    run_bouts(cast.dm)
    assert cast.last_log_text == "Sir Odo retires, so Sir Odo against Dame Maud is not ridden."
    assert cast.record(cast.maud) == (0, 0)


def test_a_bout_that_reaches_the_cap_of_passes_is_left_to_the_judges(cast):
    cast.change_settings(options={"ground": "soft"})
    pillows = [cast.enter(hp=999, armour="none", shield=False, lance="light") for _ in range(2)]
    match = cast.book(*pillows, "blunt")
    run_bouts(cast.dm)
    assert (cast.state.in_progress.id, cast.replay(match).number) == (match, 101)


def test_bouts_go_by_on_the_board_one_at_a_time(cast, clock):
    ivo = cast.enter(hp=200)
    matches = [cast.book(knight, ivo, "blunt") for knight in (cast.odo, cast.maud)]
    board_control.set_pace(cast.dm, pace="stately")
    run_bouts(cast.dm)
    assert (cast.public.match_in_progress.summary.id, cast.public.ridden) == (matches[0], [])
    assert cast.public.match_in_progress.result
    clock(3)
    assert (cast.public.match_in_progress, cast.public.last_match.summary.id) == (None, matches[1])


def test_bouts_are_written_in_batches(cast):
    generate_knights(
        cast.dm, count=16, jousting_class=cast.knight(cast.odo).jousting_class.for_level(9)
    )
    admit_everyone(cast.dm)
    cast.revise(cast.allycia, is_player=False)
    cast.revise(cast.scud, is_player=False)
    pair_everyone(cast.dm)
    with CaptureQueriesContext(connection) as queries:
        run_bouts(cast.dm)
    assert len(cast.state.ridden) > 20
    assert len(queries) < 2 * len(cast.state.ridden)
    for table in ("lists_result", "lists_matchattempt"):
        assert sum(query["sql"].startswith(f'INSERT INTO "{table}"') for query in queries) == 1
    assert sum('FROM "lists_modifier"' in query["sql"] for query in queries) == 1


@pytest.mark.parametrize(
    ("mending", "plate", "purse"),
    [(Mending.HOST, (26, 12), 2_000), (Mending.EACH_PAYS, (20, 12), 1_500)],
)
def test_armour_is_mended_at_night(cast, mending, plate, purse):
    ivo = cast.enter(armour="field plate")
    set_condition(cast.dm, knight=ivo, hp=50, armour=7)
    set_condition(cast.dm, knight=cast.allycia, hp=61, armour=20)
    end_day(cast.dm, day=1, healing=Healing.BOOK, mending=mending)
    assert (cast.knight(cast.allycia).armour_left, cast.knight(ivo).armour_left) == plate
    assert cast.knight(ivo).purse == purse


def test_closed_lists_take_no_more_jousts(cast):
    cast.book()
    close_lists(cast.dm)
    assert cast.state.queue == []
    with pytest.raises(Refused, match="The jousts have ended"):
        cast.book()
