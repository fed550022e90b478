"""Tests two lists at once: Allycia against Scud on one, and Odo against Maud on the other."""

from collections import defaultdict
from random import Random

import pytest
from django.test import Client
from django.urls import reverse

from knights.actions.purse import set_purse
from knights.actions.roster import generate_knights
from knights.rules.classes import JoustingClass
from knights.selectors.seats import card_key
from lists.actions.booking import move_match, pair_everyone, send_to_list
from lists.actions.challenges import issue_challenge
from lists.actions.days import Healing, end_day
from lists.actions.entry import admit_everyone
from lists.actions.judges import call_foul
from lists.actions.match.attempts import call_match
from lists.actions.match.bouts import run_bouts
from lists.actions.match.dice import cast_die, ride_pass
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, Cast, active_rows
from tests.support.moves import random_move
from tests.test_random_play import CHECKS
from tourney.core.access.marshals import dismiss_marshals, marshal_key
from tourney.core.errors import AlreadyDone, Forbidden, Refused
from tourney.core.live import board_control
from tourney.core.log import undo
from tourney.engine.settings import LanceHead, Penalty


@pytest.fixture
def two_lists(cast):
    cast.change_settings(lists=2)
    cast.first, cast.second = cast.call(), cast.call(cast.odo, cast.maud)
    return cast


def undo_on(cast, number, judge=None):
    last = undo.undoable(cast.tournament, [number])
    undo.undo(judge or cast.marshal(number), number=last.number)


def redo_on(cast, number, judge=None):
    last = undo.redoable(cast.tournament, [number])
    undo.redo(judge or cast.marshal(number), number=last.number)


def lists_by_knight(state):
    lists = defaultdict(set)
    for match in (match for match in state.matches if not match.outcome):
        for knight in match.knights:
            lists[knight].add(match.list_number)
    return lists


def test_each_list_has_a_match_in_progress(two_lists):
    assert [two_lists.state.on(number).in_progress.id for number in (1, 2)] == [
        two_lists.first,
        two_lists.second,
    ]


def test_no_knight_is_booked_on_two(two_lists):
    with pytest.raises(Refused, match="Allycia is booked in arena 1, and Sir Odo in arena 2"):
        issue_challenge(
            two_lists.dm, challenger=two_lists.allycia, foe=two_lists.odo, lances=LanceHead.BLUNT
        )
    match = two_lists.book(two_lists.maud, two_lists.enter())
    assert [summary.id for summary in two_lists.state.on(2).queue] == [match]


def test_one_great_class_is_shared_out_evenly(cast):
    cast.change_settings(lists=2, fee_rate=0)
    generate_knights(cast.dm, count=60, jousting_class=JoustingClass.BACHELOR)
    admit_everyone(cast.dm)
    pair_everyone(cast.dm, players=True)
    assert [len(cast.state.on(number).queue) for number in (1, 2)] == [48, 48]
    assert all(len(lists) == 1 for lists in lists_by_knight(cast.state).values())
    first = [match.id for match in cast.state.on(1).queue]
    run_bouts(cast.marshal(2), list_number=2)
    assert [match.id for match in cast.state.on(1).queue] == first


def test_a_match_goes_to_another_list_with_those_linked_to_it(cast):
    cast.change_settings(lists=2)
    linked = [cast.book(), cast.book(cast.scud, cast.odo)]
    send_to_list(cast.dm, match=linked[0], number=2)
    assert [match.id for match in cast.state.on(2).queue] == linked
    call_match(cast.dm, match=linked[1])
    with pytest.raises(Refused, match="must be ridden first"):
        send_to_list(cast.dm, match=linked[0], number=1)


def test_an_undo_on_one_list_leaves_the_other_alone(two_lists):
    two_lists.type_dice(two_lists.first, *ARTICLE_DICE)
    two_lists.type_dice(two_lists.second, 1, 1)
    before = active_rows(two_lists.tournament)
    undo_on(two_lists, 1, two_lists.dm)
    undo_on(two_lists, 1, two_lists.dm)
    assert (
        two_lists.replay(two_lists.first).result,
        len(two_lists.replay(two_lists.second).passes),
    ) == (None, 1)
    redo_on(two_lists, 1, two_lists.dm)
    redo_on(two_lists, 1, two_lists.dm)
    assert active_rows(two_lists.tournament) == before


def test_each_list_keeps_its_own_running_order(two_lists):
    queues = [
        [two_lists.book(knight, two_lists.enter()) for _ in range(2)]
        for knight in (two_lists.scud, two_lists.odo)
    ]
    for queue in queues:
        move_match(two_lists.dm, match=queue[1], place=1)
    undo_on(two_lists, 1, two_lists.dm)
    assert [[f.id for f in two_lists.state.on(n).queue] for n in (1, 2)] == [
        queues[0],
        queues[1][::-1],
    ]


def test_an_undo_is_refused_while_a_later_action_depends_on_it(two_lists):
    declare_result(two_lists.marshal(1), match=two_lists.first, winner=Side.RED)
    set_purse(two_lists.dm, knight=two_lists.maud, gold=1)
    two_lists.book(two_lists.allycia, two_lists.odo)
    with pytest.raises(Refused, match="undone first: ask the DM"):
        undo_on(two_lists, 1)
    two_lists.undo()
    undo_on(two_lists, 1)
    set_purse(two_lists.dm, knight=two_lists.scud, gold=1)
    with pytest.raises(Refused, match="moved on"):
        redo_on(two_lists, 1)


def test_nothing_is_undone_across_a_night(two_lists):
    for number, match in enumerate((two_lists.first, two_lists.second), start=1):
        declare_result(two_lists.marshal(number), match=match, winner=Side.RED)
    end_day(two_lists.dm, day=1, healing=Healing.BOOK)
    with pytest.raises(Refused, match="Something has happened since"):
        undo_on(two_lists, 1)


def test_a_marshal_runs_his_own_list_and_nothing_else(two_lists):
    ride_pass(two_lists.marshal(2), match=two_lists.second, number=1)
    assert two_lists.tournament.log_entries.last().actor == "The marshal of arena 2"
    foul = {"knight": two_lists.allycia, "name": "Rudeness", "match": two_lists.first}
    call_foul(two_lists.marshal(1), penalty=Penalty.WARNING, **foul)
    latest = undo.undoable(two_lists.tournament).number
    for number, action, arguments in [
        (2, ride_pass, {"match": two_lists.first, "number": 1}),
        (
            2,
            cast_die,
            {"match": two_lists.first, "number": 1, "side": Side.RED, "purpose": "attack"},
        ),
        (2, declare_result, {"match": two_lists.first, "winner": None}),
        (2, run_bouts, {"list_number": 1}),
        (2, call_foul, foul | {"penalty": Penalty.WARNING}),
        (2, undo.undo, {"number": latest}),
        (1, undo.undo, {"number": 2}),
        (1, call_foul, foul | {"penalty": Penalty.DISQUALIFICATION}),
        (1, set_purse, {"knight": two_lists.allycia, "gold": 1}),
    ]:
        with pytest.raises(Forbidden):
            action(two_lists.marshal(number), **arguments)


def test_a_marshals_link_opens_his_list_until_the_dm_voids_it(two_lists):
    client = Client()
    page = client.get(
        reverse("marshal", args=[marshal_key(two_lists.tournament, 2), two_lists.id]), follow=True
    )
    assert page.context["match"].id == two_lists.second
    assert two_lists.console("chronicle") not in page.text
    assert client.get(two_lists.console("list", 1)).status_code == 403
    assert client.post(two_lists.console("ride", two_lists.first, 1)).status_code == 403
    assert client.post(two_lists.console("ride", two_lists.second, 1)).status_code == 204
    dismiss_marshals(two_lists.dm)
    assert client.get(two_lists.console("list", 2)).status_code == 403


def test_a_pass_being_shown_on_one_list_does_not_hold_up_the_other(two_lists, clock):
    board_control.set_pace(two_lists.dm, pace="stately")
    ride_pass(two_lists.dm, match=two_lists.second, number=1)
    cast_die(
        two_lists.player(two_lists.scud),
        match=two_lists.first,
        number=1,
        side=Side.BLUE,
        purpose="attack",
    )
    ride_pass(two_lists.dm, match=two_lists.first, number=1)
    set_purse(two_lists.dm, knight=two_lists.odo, gold=1)
    assert [two_lists.public.on(n).match_in_progress.moment for n in (1, 2)] == ["charge", "charge"]
    assert two_lists.tournament.log_entries.last().pk in two_lists.scope.reveal.held
    clock(60)
    assert not two_lists.scope.reveal.held


def test_no_list_runs_ahead_of_an_action_that_the_public_has_yet_to_see(two_lists, clock):
    declare_result(two_lists.dm, match=two_lists.first, winner=Side.RED)
    board_control.set_pace(two_lists.dm, pace="stately")
    ride_pass(two_lists.dm, match=two_lists.second, number=1)
    match = two_lists.call(two_lists.enter(), two_lists.enter())
    assert two_lists.tournament.log_entries.last().pk in two_lists.scope.reveal.held
    assert not two_lists.public.on(1).match_in_progress
    clock(60)
    assert two_lists.public.on(1).match_in_progress.summary.id == match


def test_a_board_shows_one_list_or_all_and_a_phone_its_own(two_lists):
    def matches(client, address):
        page = client.get(address).text
        return [
            match for match in (two_lists.first, two_lists.second) if f'id="match-{match}"' in page
        ]

    board = reverse("board", args=[two_lists.tournament.watch_code])
    assert matches(Client(), board) == matches(Client(), f"{board}?list=x")
    assert matches(Client(), board) == [two_lists.first, two_lists.second]
    assert matches(Client(), f"{board}?list=2") == [two_lists.second]
    phone = two_lists.client_of(two_lists.scud).get(two_lists.phone()).context["phone"]
    assert phone.match.summary.id == two_lists.first


def test_where_seats_go_by_card_nobody_can_pick_one(cast):
    cast.change_settings(cards_only=True)
    phone = Client()
    assert phone.post(cast.phone("take_seat", cast.allycia)).status_code == 403
    assert "Scan your own card" in phone.get(cast.phone()).text
    phone.post(cast.phone("join_card", cast.allycia, card_key(cast.tournament, cast.allycia)))
    assert cast.knight(cast.allycia).is_seated


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_random_play_with_undos_on_either_list_keeps_the_ledger_balanced(db, seed):
    cast, rng, turned = Cast(seed), Random(seed), 0
    cast.change_settings(lists=2, ransom=True)
    for _ in range(4):
        cast.enter()
    pair_everyone(cast.dm, players=True)
    for _ in range(80):
        number = rng.randint(1, 2)
        state, judge = cast.state.on(number), cast.marshal(number)
        try:
            if (chance := rng.random()) < 0.15 and undo.undoable(cast.tournament, [number]):
                undo_on(cast, number)
                turned += 1
            elif chance < 0.3 and undo.redoable(cast.tournament, [number]):
                redo_on(cast, number)
            elif chance < 0.5:
                move, arguments = random_move(cast, rng)
                move(cast.dm, **arguments)
            elif state.in_progress:
                ride_pass(
                    judge,
                    match=state.in_progress.id,
                    number=cast.replay(state.in_progress.id).number,
                )
            elif state.queue:
                call_match(judge, match=state.queue[0].id)
        except (Refused, AlreadyDone):
            continue
        for check in CHECKS:
            check(cast.state)
    assert turned
