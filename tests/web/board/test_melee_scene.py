"""Tests what the board draws in each scene of the melee, and for each feat."""

import re
from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from knights.actions.roster import generate_knights
from lists.actions.entry import admit_everyone, withdraw
from melee.actions.fight import begin_melee, call_time, fight_exchange, fight_on
from melee.actions.rulings import enter_capture, enter_retreat, grant_mercy
from melee.rules.events import WORDING
from tests.melee.support import draw_up
from tests.support.cast import ARTICLE_DICE
from tests.support.server import ROOT
from tourney.core.live import board_control
from tourney.web.board.melee import melee_context
from tourney.web.public.melee import PublicFeat, PublicThrow

KINDS = [key.removeprefix("melee.") for key in WORDING if not key.endswith(".many")]


def muster(cast, **terms):
    cast.player(cast.allycia)
    draw_up(cast, red=[cast.allycia, cast.odo], blue=[cast.scud, cast.maud], **terms)


@pytest.fixture
def begun(cast):
    muster(cast)
    begin_melee(cast.dm)
    return cast


def by_hand(cast):
    board_control.set_pace(cast.dm, pace="by hand")


def scene(cast):
    public = cast.public
    return melee_context(public, public.melee)


def figures(cast):
    return {f.knight.id if f.knight else "chevalier": f for f in scene(cast)["figures"]}


def words(html):
    text = " ".join(re.sub(r"<[^>]+>", " ", html).split())
    return text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def board(cast, suffix=""):
    return Client().get(cast.board + suffix).text


def test_the_muster_stands_in_ranks_and_says_what_decides(cast):
    muster(cast)
    assert (scene(cast)["spotlight"].kind, scene(cast)["formation"]) == ("muster", "ranks")
    shown = words(board(cast))
    assert shown.count("2 on the field 0 renown captured") == 2
    assert "The side that holds the field wins." in shown


def test_foes_share_a_knot(begun):
    by_hand(begun)
    fight_exchange(begun.dm, number=1)
    assert (scene(begun)["spotlight"].kind, scene(begun)["formation"]) == ("closing", "knots")
    drawn = figures(begun)
    fighting = [fighter for fighter in begun.public.melee.on_the_field if fighter.foe]
    assert fighting
    assert all(drawn[f.knight.id].knot == drawn[f.foe].knot > 0 for f in fighting)


@pytest.mark.parametrize("is_mounted", [True, False])
def test_the_charge_is_ridden_with_lances_even_before_a_melee_on_foot(cast, is_mounted):
    muster(cast, is_mounted=is_mounted, opens_with_charge=True)
    by_hand(cast)
    begin_melee(cast.dm)
    assert scene(cast)["spotlight"].kind == "charge"
    assert {(f.legs, f.arm) for f in figures(cast).values() if f.knight} == {
        ("horse-galloping", "lance")
    }


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("is_mounted", [True, False])
def test_every_feat_is_drawn_from_parts_that_exist_with_its_dice(begun, kind, is_mounted):
    public = begun.public
    one, other = (replace(host.fighters[0], is_mounted=is_mounted) for host in public.melee.hosts)
    die = PublicThrow("Attack", "1d20", 17, 12, False, "Hit", True)
    melee = replace(public.melee, beats_shown=1, feat=PublicFeat(kind, one, other, [die], None))
    context = melee_context(public, melee) | {"public": public, "scene": "melee"}
    html = render_to_string("web/board/melee.html", context)
    assert f'data-kind="{kind}"' in html
    assert "Attack 17 needs 12+ Hit" in words(html)
    for file, part in set(re.findall(r'<use href="/([^#]+)#([^"]+)"', html)):
        assert f'id="{part}"' in (ROOT / file).read_text(encoding="utf-8")


def test_a_captive_kneels_to_his_captor_and_is_then_led_to_the_banner(begun):
    by_hand(begun)
    enter_capture(begun.dm, captor=begun.allycia, captive=begun.maud)
    captor, captive = figures(begun)[begun.allycia], figures(begun)[begun.maud]
    assert (captive.pose, captive.place, captive.knot) == ("bound", "field", captor.knot)
    assert scene(begun)["sounds"] == "crash trumpet"
    board_control.reveal_all(begun.dm)
    assert figures(begun)[begun.maud].place == "captives-red"


def test_a_board_at_rest_keeps_the_last_feat_and_replays_nothing(begun):
    enter_capture(begun.dm, captor=begun.allycia, captive=begun.maud)
    assert (scene(begun)["spotlight"].kind, scene(begun)["sounds"]) == ("captured", "")
    assert "is-live" not in board(begun)


def test_the_chevalier_rides_in_with_the_kerchief_and_leads_the_spared_away(begun):
    by_hand(begun)
    grant_mercy(begun.dm, knight=begun.odo)
    chevalier, spared = figures(begun)["chevalier"], figures(begun)[begun.odo]
    assert (chevalier.place, chevalier.knot, chevalier.arm) == ("field", spared.knot, "kerchief")
    board_control.reveal_all(begun.dm)
    assert figures(begun)["chevalier"].place == figures(begun)[begun.odo].place == "mercy"


def test_a_knight_who_has_quit_is_not_drawn(begun):
    withdraw(begun.dm, knight=begun.odo)
    assert begun.odo not in figures(begun)


def test_the_board_says_whose_dice_it_waits_for(begun):
    fight_exchange(begun.dm, number=1, real_dice=True)
    assert re.search(r"Waiting for .*Allycia's.* dice", words(board(begun)))


def test_a_side_that_is_all_in_the_refuge_is_asked_to_return(begun):
    for knight in (begun.scud, begun.maud):
        enter_retreat(begun.dm, knight=knight)
    assert figures(begun)[begun.scud].place == "refuge"
    assert "Will anyone return?" in words(board(begun))


def test_the_victors_hold_the_field(begun):
    for knight in (begun.scud, begun.maud):
        enter_capture(begun.dm, captor=begun.allycia, captive=knight)
    assert scene(begun)["spotlight"].note.endswith("side holds the field.")
    assert (figures(begun)[begun.odo].pose, scene(begun)["sounds"]) == ("cheering", "fanfare")


def test_when_time_is_called_renown_decides(begun):
    enter_capture(begun.dm, captor=begun.allycia, captive=begun.maud)
    call_time(begun.dm)
    assert re.search(r"Time is called\. .* wins by 5 to 0 in renown captured", words(board(begun)))
    assert figures(begun)[begun.scud].pose == "kneeling"


def test_a_draw(begun):
    call_time(begun.dm)
    assert (scene(begun)["spotlight"].kind, scene(begun)["formation"]) == ("draw", "ranks")


def test_a_score_only_melee_has_no_knots(cast):
    muster(cast, is_score_only=True)
    begin_melee(cast.dm)
    by_hand(cast)
    enter_capture(cast.dm, captor=cast.allycia, captive=cast.maud)
    assert scene(cast)["formation"] == "ranks"


@pytest.mark.parametrize("suffix", ["", "overlay/"])
def test_a_fight_after_a_fall_has_only_its_two_knights(cast, suffix):
    cast.change_settings(one_off=True)
    match = cast.call()
    cast.type_dice(match, *ARTICLE_DICE)
    fight_on(cast.dm, match=match)
    assert [figure.is_riding for figure in figures(cast).values()] == [True, False]
    assert not re.search(r"refuge|Chevalier|renown|\bside\b|host", words(board(cast, suffix)))


def test_in_a_crowd_only_players_and_leaders_are_named(cast):
    generate_knights(cast.dm, count=26)
    admit_everyone(cast.dm)
    muster(cast)
    melee = cast.public.melee
    players = {f.knight.id for f in melee.on_the_field if f.knight.is_played}
    named = {knight for knight, figure in figures(cast).items() if figure.label}
    assert named == players | {host.leader.id for host in melee.hosts}


def test_each_side_is_cheered_by_its_leader(begun):
    watching = Client().get(reverse("board", args=[begun.tournament.watch_code])).text
    leaders = [str(host.leader.id) for host in begun.public.melee.hosts]
    assert re.findall(r'data-cheered="(\d+)"', board(begun)) == leaders
    assert re.findall(r'data-cheer="(\d+)"', watching) == leaders


def test_the_overlay_says_what_its_numbers_count(begun):
    enter_capture(begun.dm, captor=begun.allycia, captive=begun.maud)
    shown = words(board(begun, "overlay/"))
    assert "2 to 1 knights on the field" in shown
    assert "5 renown captured" in shown
