"""Tests how the DM steers each board, holds a reveal, and steps through it."""

import pytest
from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from lists.actions.match.dice import ride_pass
from lists.actions.match.overrides import declare_result
from lists.systems.sides import Side
from tests.support.cast import ARTICLE_DICE, Cast
from tourney.asgi import application
from tourney.core.live import board_control
from tourney.core.live.boards import MAX_PROJECTORS, register_board
from tourney.core.models import Projector, Scene
from tourney.web.board.scenes import Board


def connect(cast, key):
    assert register_board(cast.id, key, is_overlay=False)
    return Projector.objects.get(key=key)


def unplug(key):
    Projector.objects.filter(key=key).update(seen_at=timezone.now().replace(year=2000))


def assert_scenes(cast, **scenes):
    for key, scene in scenes.items():
        assertContains(Client().get(cast.board, {"as": key}), f'id="scene-{scene}"')


def test_a_board_keeps_a_scene_of_its_own_until_the_curtain_falls_on_all(cast, dm):
    connect(cast, "wall")
    steer = cast.console("steer", connect(cast, "side").pk)
    assert dm.post(steer, {"scene": "standings"}).status_code == 204
    cast.call()
    assert_scenes(cast, wall="match", side="standings")
    board_control.set_scene(cast.dm, scene="curtain")
    assert_scenes(cast, wall="curtain", side="curtain")
    board_control.set_scene(cast.dm, scene="parade")
    assert_scenes(cast, wall="parade", side="standings")
    dm.post(steer, {"scene": ""})
    assert_scenes(cast, wall="parade", side="parade")


def test_the_console_lists_the_boards_that_are_connected_or_steered(cast, dm):
    *_, third = (connect(cast, key) for key in ("a", "b", "c"))
    board_control.steer_board(cast.dm, board=third.pk, scene="gate")
    unplug("b")
    unplug("c")
    page = dm.get(cast.console("boards"))
    assertContains(page, "<b>Board 1</b> <small>is connected")
    assertNotContains(page, "Board 2")
    assertContains(page, "<b>Board 3</b> <small>is not connected")
    assert connect(cast, "d").number == 2


def test_a_full_registry_forgets_only_a_board_that_has_gone(cast):
    for key in range(MAX_PROJECTORS):
        board_control.steer_board(cast.dm, board=connect(cast, str(key)).pk, scene="gate")
    assert not register_board(cast.id, "late", is_overlay=False)
    unplug("4")
    assert connect(cast, "late").number == 5


def test_a_socket_registers_a_board_but_never_a_spectator_or_the_preview(transactional_db):
    @async_to_sync
    async def first_frame(code, query):
        headers = [(b"host", b"127.0.0.1"), (b"origin", b"http://127.0.0.1")]
        socket = WebsocketCommunicator(application, f"/board/{code}/live/?{query}", headers)
        await socket.connect(timeout=20)
        frame = await socket.receive_json_from(timeout=20)
        await socket.disconnect(timeout=20)
        return frame["content"]

    here = Cast().tournament
    first_frame(here.watch_code, "as=spectator")
    first_frame(here.board_code, "as=")
    assert "Board 1" in first_frame(here.board_code, "as=wall")
    assert "Overlay 2" in first_frame(here.board_code, "as=stream&overlay")
    assert [projector.key for projector in Projector.objects.all()] == ["wall", "stream"]


def test_boards_that_show_one_scene_share_one_drawing(cast):
    first, second = (Board("http", "testserver", key=connect(cast, key).key) for key in "ab")
    scope = cast.scope
    first.render(scope)
    with CaptureQueriesContext(connection) as queries:
        assert "scene-gate" in second.render(scope)
    assert len(queries) == 1


@pytest.mark.parametrize("scene", Scene.values)
def test_the_overlay_never_shows_a_stream_how_to_join(cast, scene):
    board_control.set_scene(cast.dm, scene=scene)
    page = Client().get(reverse("overlay", args=[cast.tournament.board_code]))
    assertContains(page, 'class="band')
    assertNotContains(page, cast.tournament.join_code)


def test_a_held_pass_stays_where_it_is_and_then_plays_on(cast, clock, dm):
    board_control.set_pace(cast.dm, pace="stately")
    phone = cast.client_of(cast.scud)
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    clock(2)
    dm.post(cast.console("hold"))
    clock(3_600)
    assert cast.public.match_in_progress.words == "Both lances strike home!"
    assertNotContains(phone.get(cast.phone()), "and wins")
    assertContains(dm.get(cast.console("knights")), "The reveal is held.")
    dm.post(cast.console("play_on"))
    assert cast.public.match_in_progress
    clock(20)
    assertContains(phone.get(cast.phone()), "and wins")


def test_a_hold_keeps_back_even_a_declared_result_and_its_redo(cast):
    match = cast.call()
    board_control.hold(cast.dm)
    declare_result(cast.dm, match=match, winner=Side.RED)
    assert not cast.public.ridden
    cast.undo()
    cast.redo()
    assert not cast.public.ridden
    board_control.next_beat(cast.dm)
    assert cast.public.ridden


def test_by_hand_each_tap_shows_one_beat(cast, clock):
    board_control.set_pace(cast.dm, pace="by hand")
    ride_pass(cast.dm, match=(match := cast.call()), number=1)
    _, beats = cast.replay(match).latest_pass()
    seen, revisions = [], []
    for _ in beats:
        clock(60)
        seen.append((cast.public.match_in_progress or cast.public.last_match).words)
        revisions.append(cast.public.revision)
        board_control.next_beat(cast.dm)
    describe = cast.replay(match).system.describe
    assert seen == [describe(beat, ["Allycia", "Scud the Invincible"]) for beat in beats]
    assert revisions == sorted(set(revisions))


def test_a_new_pace_sets_waiting_beats_going(cast, clock):
    board_control.set_pace(cast.dm, pace="by hand")
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    board_control.set_pace(cast.dm, pace="brisk")
    clock(20)
    assert cast.public.ridden


def ridden_in_public(cast):
    return len(Client().get(cast.board + "results.json").json()["matches"])


@pytest.mark.parametrize("lift", [("scene", {"scene": "parade"}), ("play_on", {})])
def test_the_curtain_holds_the_reveal_and_the_console_says_so(cast, clock, dm, lift):
    board_control.set_pace(cast.dm, pace="stately")
    match, phone = cast.call(), cast.client_of(cast.scud)
    board_control.set_scene(cast.dm, scene="curtain")
    cast.type_dice(match, *ARTICLE_DICE)
    board_control.set_pace(cast.dm, pace="brisk")
    assert dm.post(cast.console("next_beat")).status_code == 409
    clock(3_600)
    assert ridden_in_public(cast) == 0
    assertNotContains(phone.get(cast.phone()), "and wins")
    assertContains(dm.get(cast.console("knights")), "The curtain is down.")
    dm.post(cast.console(lift[0]), lift[1])
    assert_scenes(cast, wall="match")
    assert ridden_in_public(cast) == 0
    clock(20)
    assert ridden_in_public(cast) == 1


def test_a_curtain_that_falls_in_mid_pass_stops_it_and_lifting_it_keeps_a_hold(cast, clock):
    board_control.set_pace(cast.dm, pace="stately")
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    board_control.set_scene(cast.dm, scene="curtain")
    clock(20)
    board_control.hold(cast.dm)
    board_control.set_scene(cast.dm, scene="follow")
    clock(20)
    assert ridden_in_public(cast) == 0


@pytest.mark.parametrize("pace", ["stately", "instant"])
@pytest.mark.parametrize("how", ["a die", "a declared result"])
def test_another_scene_gives_way_to_the_match(cast, clock, pace, how):
    board_control.set_pace(cast.dm, pace=pace)
    match = cast.call()
    board_control.set_scene(cast.dm, scene="parade")
    assert_scenes(cast, wall="parade")
    if how == "a die":
        cast.type_dice(match, 12)
    else:
        declare_result(cast.dm, match=match, winner=Side.RED)
    assert_scenes(cast, wall="match")


def test_no_other_scene_covers_a_pass_that_is_being_shown(cast, clock, dm):
    board_control.set_pace(cast.dm, pace="stately")
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    assert "middle of a pass" in dm.post(cast.console("scene"), {"scene": "parade"}).text
    board_control.hold(cast.dm)
    board_control.set_scene(cast.dm, scene="parade")
    assert_scenes(cast, wall="parade")
    board_control.next_beat(cast.dm)
    assert_scenes(cast, wall="match")


def test_a_clock_put_back_five_minutes_freezes_nothing(cast, clock):
    board_control.set_pace(cast.dm, pace="stately")
    cast.type_dice(cast.call(), *ARTICLE_DICE)
    clock(2)
    before = cast.public.revision
    clock(-300)
    assert ridden_in_public(cast) == 1
    assert cast.public.revision > before
