"""Tests the melee in live play: entry, orders, captures and fouls."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from knights.actions.healing import set_condition
from knights.actions.roster import add_knights, generate_knights
from knights.rules.hero import HeroSheet
from knights.rules.particulars import Particulars
from lists.actions.days import Healing, close_lists, end_day
from lists.actions.entry import admit_everyone
from lists.actions.judges import correct_ruling
from lists.systems.sides import Side
from melee.actions.fight import begin_melee, call_time, fight_exchange, fight_on_paper, grant_mercy
from melee.actions.muster import move_to_side, muster, set_terms
from melee.actions.orders import give_order, roll_own_dice
from melee.rules.orders import Kind
from melee.selectors.state import MeleeState
from tests.support.cast import Cast
from tests.support.factories import KnightDraftFactory, sheet
from tourney.core.errors import Forbidden, InvalidInput, Refused
from tourney.core.live import board_control
from tourney.prizes.selectors.ceremony import Ceremony
from tourney.prizes.selectors.claims import claim_states
from tourney.web.files.results import results

RED, BLUE = Side


def melee(cast):
    return MeleeState(cast.state)


def guest(cast, calling, **about):
    particulars = Particulars(melee_only=True, **about)
    return add_knights(
        cast.dm,
        arrivals=[KnightDraftFactory(sheet=sheet(calling=calling), particulars=particulars)],
    )[0]


def draw_up(cast, red, blue, **terms):
    close_lists(cast.dm)
    muster(cast.dm)
    for side, host in zip(Side, (red, blue), strict=True):
        for knight in host:
            if melee(cast).fighters[knight].side is not side:
                move_to_side(cast.dm, knight=knight, side=side)
    set_terms(
        cast.dm,
        **{"chevalier": None, "chevalier_name": "Sir Kay", "mercy": "dm", "rounds": 1} | terms,
    )


@pytest.fixture
def begun(cast):
    """Start a melee of Allycia and Odo against Scud and Maud, one round per exchange."""
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)


def order(cast, knight, kind, target=None, **more):
    give_order(
        cast.player(knight),
        number=melee(cast).number,
        knight=knight,
        kind=kind,
        target=target,
        **more,
    )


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
    assert melee(cast).fighters.keys() == {cast.allycia, cast.scud, cast.odo, cast.maud, *welcome}
    assert len(results(cast.public)["knights"]) == 4


def test_a_cleric_takes_the_others_with_him(cast):
    cast.change_settings(temples="Pelor, Pholtus")
    one, other = (guest(cast, "cleric", temple=temple) for temple in ("Pelor", "Pholtus"))
    close_lists(cast.dm)
    muster(cast.dm)
    move_to_side(cast.dm, knight=one, side=(there := melee(cast).fighters[one].side.foe))
    assert melee(cast).fighters[other].side is there


def test_a_knight_with_no_adnd_sheet_gets_a_stock_one_for_his_level(cast):
    class OtherRules:
        level, true_name = 9, "Hrothgar"

        def sheet_in_use(self, settings):
            return HeroSheet.blank()

    assert melee(cast).sheet(OtherRules()) == melee(cast).sheet(OtherRules())
    assert melee(cast).sheet(OtherRules()).level == 9


def test_the_melee_waits_for_the_lists_to_close_and_the_night_for_the_melee(cast):
    with pytest.raises(Refused, match="End the jousts first"):
        muster(cast.dm)
    draw_up(cast, [], [])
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


def test_a_players_own_dice_are_used_and_an_impossible_one_is_refused(cast, begun):
    mine = {"number": 1, "knight": cast.allycia}
    with pytest.raises(InvalidInput, match="1d8 gives 1 to 8"):
        roll_own_dice(cast.player(cast.allycia), attack=[20], damage=[9], **mine)
    roll_own_dice(cast.player(cast.allycia), attack=[20, 1], damage=[8], **mine)
    order(cast, cast.allycia, Kind.ATTACK, cast.scud)
    fight_exchange(cast.dm, number=1)
    blows = melee(cast).blows(cast.allycia)
    assert (blows["struck"], blows["hits"], blows["dealt"]) == (2, 1, 9)


def test_fighters_stay_themselves_when_one_who_stayed_out_becomes_the_chevalier(cast):
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    set_condition(cast.dm, knight=cast.allycia, hp=0)
    begin_melee(cast.dm)
    fight_on_paper(cast.dm, one=cast.odo, other=cast.scud, captive=cast.scud)
    set_terms(cast.dm, chevalier=cast.allycia, chevalier_name="", mercy="dm")
    captors = {knight: fighter.captor for knight, fighter in melee(cast).fighters.items()}
    assert captors == {cast.odo: None, cast.scud: cast.odo, cast.maud: None}


def test_a_pair_fought_on_paper_sits_out_the_exchange_and_a_quarter_of_the_damage_is_real(
    cast, begun
):
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, one_takes=9, other_takes=22)
    fight_exchange(cast.dm, number=1)
    assert (melee(cast).fighters[cast.scud].hp, cast.knight(cast.scud).hp) == (44, 66)
    call_time(cast.dm)
    assert (cast.knight(cast.allycia).hp, cast.knight(cast.scud).hp) == (59, 61)


def test_captures_end_it_go_into_the_same_ledger_and_make_the_champions(cast):
    cast.change_settings(ransom=True)
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, captive=cast.scud)
    fight_on_paper(cast.dm, one=cast.odo, other=cast.maud, other_takes=50)
    assert cast.last_log_text.endswith("The side of Allycia wins the melee, by 13 to 0.")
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
    assert (cast.knight(cast.allycia).status, melee(cast).fighters[cast.allycia].status) == (
        "disqualified",
        "gone",
    )
    correct_ruling(cast.dm, foul=cast.state.fouls[0].id, penalty=None)
    assert melee(cast).fighters[cast.allycia].is_on_the_field


def test_a_player_can_hold_the_lance_of_mercy_and_use_it_once_an_exchange(cast):
    ivo = cast.enter()
    draw_up(cast, [cast.scud, ivo], [cast.odo, cast.maud], chevalier=cast.allycia, mercy="player")
    begin_melee(cast.dm)
    phone = cast.client_of(cast.allycia)
    assert "You are the Chevalier" in phone.get(cast.phone()).text
    with pytest.raises(Forbidden):
        grant_mercy(cast.player(cast.scud), knight=cast.scud)
    assert phone.post(cast.phone("mercy", cast.odo)).status_code == 204
    assert "after the next exchange" in phone.post(cast.phone("mercy", cast.scud)).text


def test_an_order_is_secret_and_an_exchange_reaches_phone_and_board_together(cast, clock, begun):
    fight_exchange(cast.dm, number=1)
    board_control.set_pace(cast.dm, pace="stately")
    phone, before = cast.client_of(cast.allycia), Client().get(f"{cast.board}?as=").text
    order(cast, cast.scud, Kind.YIELD)
    assert Client().get(f"{cast.board}?as=").text == before
    fight_exchange(cast.dm, number=2)
    assert "yields" not in Client().get(f"{cast.board}?as=").text
    assert "Watch the board" in phone.get(cast.phone()).text
    clock(3.1)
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


@pytest.mark.parametrize("rules", ["5e", "chainmail"])
def test_the_melee_leaves_no_wound_on_a_sheet_that_has_none(db, rules):
    cast = Cast(rules=rules)
    draw_up(cast, [cast.allycia, cast.odo], [cast.scud, cast.maud])
    begin_melee(cast.dm)
    fight_on_paper(cast.dm, one=cast.allycia, other=cast.scud, one_takes=20)
    assert "hp" in cast.client_of(cast.allycia).get(cast.phone()).text
    call_time(cast.dm)
    assert not cast.knight(cast.allycia).harm
