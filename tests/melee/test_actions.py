"""Tests the melee in live play: entry, orders, captures and fouls."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from knights.actions.healing import set_condition
from knights.actions.roster import add_knights, generate_knights
from knights.rules.particulars import Particulars
from lists.actions.days import Healing, close_lists, end_day, reopen_lists
from lists.actions.entry import admit_everyone
from lists.actions.judges import correct_ruling
from melee.actions.fight import begin_melee, call_time, fight_exchange
from melee.actions.muster import move_to_side, muster, set_terms
from melee.actions.orders import give_order
from melee.actions.rulings import fight_on_paper, grant_mercy
from melee.rules.plans import Kind
from tests.melee.support import draw_up, melee, order
from tests.support.factories import KnightDraftFactory, sheet
from tourney.core.errors import Forbidden, Refused
from tourney.core.live import board_control
from tourney.flow.next_step import Do, NextStepFinder
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.prizes.selectors.claims import claim_states
from tourney.web.files.results import results


def guest(cast, calling, **about):
    particulars = Particulars(melee_only=True, **about)
    return add_knights(
        cast.dm,
        arrivals=[KnightDraftFactory(sheet=sheet(calling=calling), particulars=particulars)],
    )[0]


def test_jousters_noble_warriors_and_clerics_of_approved_temples_may_enter(cast):
    cast.change_settings(temples="St Cuthbert; the  Silver Flame")
    welcome = [
        guest(cast, "ranger", rank="noble"),
        guest(cast, "cleric", temple="The silver flame"),
    ]
    for unwelcome in (
        ("fighter", {}),
        ("thief", {"rank": "noble"}),
        ("cleric", {"temple": "Hextor"}),
    ):
        guest(cast, unwelcome[0], **unwelcome[1])
    close_lists(cast.dm)
    muster(cast.dm)
    assert melee(cast).sides.keys() == {cast.allycia, cast.scud, cast.odo, cast.maud, *welcome}
    assert len(results(cast.public)["knights"]) == 4


def test_a_cleric_takes_the_others_with_him(cast):
    cast.change_settings(temples="Pelor, Pholtus")
    one, other = (guest(cast, "cleric", temple=temple) for temple in ("Pelor", "Pholtus"))
    close_lists(cast.dm)
    muster(cast.dm)
    move_to_side(cast.dm, knight=one, side=(there := melee(cast).field[one].side.foe))
    assert melee(cast).field[other].side is there


def test_the_melee_waits_for_the_lists_to_close_and_the_night_for_the_melee(cast):
    with pytest.raises(Refused, match="End the jousts first"):
        muster(cast.dm)
    draw_up(cast, [], [])
    reopen_lists(cast.dm)
    with pytest.raises(Refused, match="have been reopened"):
        begin_melee(cast.dm)
    cast.undo()
    begin_melee(cast.dm)
    with pytest.raises(Refused, match="until the melee is over"):
        end_day(cast.dm, day=1, healing=Healing.CLERICS)


def test_illegal_orders_are_refused_with_the_reason(cast, begun):
    for kind, target, reason in [
        (Kind.ATTACK, cast.odo, "Sir Odo is an ally"),
        (Kind.GUARD, cast.scud, "Scud the Invincible is a foe"),
        (Kind.AID, cast.allycia, "Choose another knight"),
        (Kind.RETURN, None, "on the field already"),
        (Kind.YIELD, None, "Nobody is fighting Allycia"),
    ]:
        with pytest.raises(Refused, match=reason):
            order(cast, cast.allycia, kind, target)
    with pytest.raises(Forbidden):
        give_order(cast.player(cast.allycia), number=1, knight=cast.scud, kind=Kind.RETIRE)
    fight_exchange(cast.dm, number=1)
    with pytest.raises(Refused, match="for exchange 1"):
        give_order(cast.dm, number=1, knight=cast.scud, kind=Kind.RETIRE)


def test_fighters_stay_themselves_when_one_who_stayed_out_becomes_the_chevalier(cast):
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    set_condition(cast.dm, knight=cast.allycia, hp=0)
    begin_melee(cast.dm)
    fight_on_paper(cast.dm, one=cast.odo, other=cast.scud, captive=cast.scud)
    set_terms(cast.dm, chevalier=cast.allycia, chevalier_name="", mercy="dm")
    captors = {fighter.id: fighter.captor for fighter in melee(cast).field}
    assert captors == {cast.odo: None, cast.scud: cast.odo, cast.maud: None}


def test_a_pair_fought_on_paper_sits_out_the_exchange_and_a_quarter_of_the_damage_is_real(
    cast, begun
):
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, one_takes=9, other_takes=22)
    fight_exchange(cast.dm, number=1)
    assert (melee(cast).field[cast.scud].hp, cast.knight(cast.scud).hp) == (44, 66)
    call_time(cast.dm)
    assert (cast.knight(cast.allycia).hp, cast.knight(cast.scud).hp) == (59, 61)


def test_captures_end_it_go_into_the_same_ledger_and_make_the_champions(cast):
    cast.change_settings(ransom=True)
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, captive=cast.scud)
    fight_on_paper(cast.dm, one=cast.odo, other=cast.maud, other_takes=50)
    assert cast.last_log_text.endswith("The side of Allycia holds the field, and wins the melee.")
    assert [(c.winner, c.state) for c in claim_states(cast.scope).values()] == [
        (cast.allycia, "offered"),
        (cast.odo, "ransomed"),
    ]
    assert Ceremony(cast.state).next.title == "Champion of the melee"
    assert results(cast.public)["melee"]["captures"][0] == {
        "captor": "Allycia",
        "captive": "Scud the Invincible",
    }


def test_attacking_a_knight_in_the_refuge_is_a_foul_after_a_warning(cast, begun):
    order(cast, cast.scud, Kind.RETIRE)
    fight_exchange(cast.dm, number=1)
    with pytest.raises(Refused, match="To attack is a foul"):
        order(cast, cast.allycia, Kind.ATTACK, cast.scud)
    order(cast, cast.allycia, Kind.ATTACK, cast.scud, warned=True)
    assert cast.public.notice.words == "Attacking a knight in the refuge: Allycia is warned."


def test_attacking_a_knight_under_mercy_disqualifies_from_the_whole_tourney_at_once(cast, begun):
    grant_mercy(cast.dm, knight=cast.scud)
    with pytest.raises(Refused, match="disqualified at once"):
        order(cast, cast.allycia, Kind.ATTACK, cast.scud)
    order(cast, cast.allycia, Kind.ATTACK, cast.scud, warned=True)
    assert (cast.knight(cast.allycia).status, melee(cast).field[cast.allycia].status) == (
        "disqualified",
        "gone",
    )
    correct_ruling(cast.dm, foul=cast.state.fouls[0].id, penalty=None)
    assert melee(cast).field[cast.allycia].is_on_the_field


def test_a_player_can_hold_the_lance_of_mercy_and_use_it_once_an_exchange(cast):
    ivo = cast.enter()
    draw_up(cast, [cast.scud, ivo], [cast.odo, cast.maud], chevalier=cast.allycia, mercy="player")
    begin_melee(cast.dm)
    phone = cast.client_of(cast.allycia)
    assert "You are the Chevalier" in phone.get(cast.phone()).text
    with pytest.raises(Forbidden):
        grant_mercy(cast.player(cast.scud), knight=cast.scud)
    assert phone.post(cast.phone("mercy", cast.odo)).status_code == 204
    assert "until the next exchange" in phone.post(cast.phone("mercy", cast.scud)).text


def test_an_order_is_secret_and_an_exchange_reaches_phone_and_board_together(cast, clock, begun):
    fight_exchange(cast.dm, number=1)
    board_control.set_pace(cast.dm, pace="stately")
    phone, before = cast.client_of(cast.allycia), Client().get(f"{cast.board}?as=").text
    order(cast, cast.scud, Kind.YIELD)
    assert Client().get(f"{cast.board}?as=").text == before
    fight_exchange(cast.dm, number=2)
    assert "Watch the board" in phone.get(cast.phone()).text
    assert "Scud the Invincible yields" in Client().get(f"{cast.board}?as=").text
    assert results(cast.public)["melee"]["captures"] == []
    clock(30)
    assert len(results(cast.public)["melee"]["captures"]) == 1


def test_an_exchanges_queries_do_not_grow_with_the_knights(cast):
    def queries():
        draw_up(cast, [], [])
        begin_melee(cast.dm)
        dm = cast.dm
        with CaptureQueriesContext(connection) as captured:
            fight_exchange(dm, number=1)
        for _ in range(5):
            cast.undo()
        return len(captured)

    few = queries()
    generate_knights(cast.dm, count=40, jousting_class=cast.knight(cast.odo).jousting_class)
    admit_everyone(cast.dm)
    assert queries() == few


def test_a_table_with_its_own_map_enters_captures_retreats_and_mercy(cast, dm):
    cast.change_settings(ransom=True)
    ivo = cast.enter()
    draw_up(cast, [cast.allycia, cast.odo, ivo], [cast.scud, cast.maud], is_score_only=True)
    begin_melee(cast.dm)
    assert NextStepFinder(cast.state).next_step().do is Do.ENTER_CAPTURE
    assert "its own map" in dm.post(cast.console("exchange", 1)).text
    assert "one side" in dm.post(cast.console("capture"), {"captive": ivo, "captor": cast.odo}).text
    dm.post(cast.console("capture", cast.allycia), {"captor": cast.scud})
    dm.post(cast.console("mercy", ivo))
    dm.post(cast.console("retire", cast.scud))
    dm.post(cast.console("return_to_field", cast.scud))
    dm.post(cast.console("capture"), {"captive": cast.scud, "captor": cast.odo})
    dm.post(cast.console("retire", cast.odo))
    assert "Nobody returns" in dm.get(cast.console("lists")).text
    call_time(cast.dm)
    found = results(cast.public)["melee"]
    assert (found["winner"], found["ended"], found["afield"]) == (1, "field", [0, 1])
    assert [knight.name for knight in melee(cast).honoured[0]] == ["Sir Odo"]
    assert len(claim_states(cast.scope)) == 2
